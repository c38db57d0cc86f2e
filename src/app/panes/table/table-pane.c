#include "app/bar/wrap-box.h"
#include "app/panes/table/table-private.h"
#include "app/toolkit.h"

/* Fewer rows than this are arranged within a frame, and without the flicker of a second step. */
#define WORKER_ROWS 20000

G_DEFINE_FINAL_TYPE (PpTablePane, pp_table_pane, PP_TYPE_PANE)

typedef struct
{
  PpTable *table;
  PpArrangement arrangement;
  char *search;
  gboolean to_top;
} Request;

/* The session's, or NULL, in the indices of the table's trial. That may be the whole run while a phase is selected. */
static PpSelection *
dup_own_selection (PpTablePane *self)
{
  const PpTrial *trial = pp_table_get_trial (pp_rows_get_table (self->rows));
  PpSelection *selection
      = pp_pane_get_selection (self) != NULL ? pp_selection_copy (pp_pane_get_selection (self)) : NULL;
  if (selection != NULL && trial != NULL && trial != selection->trial)
    pp_selection_set_trial (selection, trial);
  return selection;
}

static guint
reveal_selected (PpTablePane *self)
{
  g_autoptr (PpSelection) selection = dup_own_selection (self);
  return selection != NULL ? pp_rows_reveal_selected (self->rows, selection) : PP_NONE;
}

static void
show_count (PpTablePane *self, const char *search)
{
  gboolean searching = search != NULL && search[0] != '\0' && pp_rows_get_n_matches (self->rows) > 0;
  guint n = searching ? pp_rows_get_n_matches (self->rows) : pp_table_get_n_rows (self->table);
  g_autofree char *number = pp_format_number (n);
  g_autofree char *text = searching
                              ? g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s match", "%s matches", n), number)
                              : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s row", "%s rows", n), number);
  gtk_label_set_text (self->count, text);
}

static void
show_captions (PpTablePane *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const GPtrArray *notes = self->table != NULL ? pp_table_get_notes (self->table) : NULL;
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    {
      g_autofree char *note = pp_message_dup_short (notes->pdata[i]);
      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", note);
    }
  gtk_label_set_text (self->notes, text->str);
  gtk_widget_set_visible (GTK_WIDGET (self->notes), text->len > 0);
  gtk_label_set_text (self->title, self->table != NULL ? pp_table_get_title (self->table) : "");
  gtk_label_set_text (self->count, "");
}

static void
take_rows (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  PpTablePane *self = owner;
  const Request *request = input;
  g_autoptr (PpRows) earlier = g_steal_pointer (&self->rows);
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->view)) != NULL;
  gboolean same_table = earlier != NULL && pp_rows_get_table (earlier) == self->table;
  gboolean same_columns
      = same_table || (earlier != NULL && pp_tables_have_same_columns (pp_rows_get_table (earlier), self->table));
  if (!same_columns)
    pp_table_pane_renew_model (self);

  self->rows = result;
  if (earlier != NULL)
    pp_rows_inherit (self->rows, earlier);
  if (!same_columns)
    pp_table_pane_build_columns (self);
  else if (!same_table)
    pp_table_pane_fit_columns (self);

  guint position = request->to_top ? PP_NONE : reveal_selected (self);
  if (!request->to_top && pp_rows_get_n_matches (self->rows) > 0
      && (position == PP_NONE || !pp_rows_is_match (self->rows, pp_rows_get_row (self->rows, position))))
    position = pp_rows_reveal_next_match (self->rows, PP_NONE);
  if (same_columns)
    pp_table_pane_refill_model (self);
  else
    pp_table_pane_renew_model (self);
  if (position == PP_NONE)
    pp_table_pane_go_to_top (self, had_focus);
  pp_table_pane_go_to (self, position, had_focus && position != PP_NONE);
  show_captions (self);
  show_count (self, request->search);
  if (self->owes_focus && gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static gpointer
arrange_rows (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  return pp_rows_new (request->table, &request->arrangement);
}

static void
free_request (gpointer input)
{
  Request *request = input;
  pp_table_unref (request->table);
  g_free (request->search);
  g_free (request);
}

static const PpJobClass arranging_job = { arrange_rows, take_rows, free_request, (GDestroyNotify)pp_rows_free };

static void
arrange (PpTablePane *self, gboolean to_top)
{
  const PpSelection *selection = pp_pane_get_selection (self);
  Request *request = g_new (Request, 1);
  request->table = pp_table_ref (self->table);
  request->search = g_strdup (selection != NULL ? selection->search : NULL);
  request->arrangement = (PpArrangement){
    self->sort_key != NULL ? pp_table_find_column (self->table, self->sort_key) : PP_NONE,
    self->descending,
    request->search,
  };
  request->to_top = to_top;

  if (pp_table_get_n_rows (self->table) >= WORKER_ROWS)
    {
      pp_job_start (self->arranging, request);
      return;
    }
  pp_job_cancel (self->arranging);
  take_rows (self, request, arrange_rows (request, NULL, NULL), NULL);
  free_request (request);
}

static void
on_sort_changed (PpTablePane *self)
{
  if (self->updating || self->rows == NULL)
    return;
  pp_table_pane_read_sort (self);
  arrange (self, TRUE);
}

static gboolean
shows_selection (PpTablePane *self)
{
  g_autoptr (PpSelection) selection = dup_own_selection (self);
  guint position = gtk_single_selection_get_selected (self->positions);
  return position != PP_NONE && pp_rows_is_selected (self->rows, pp_rows_get_row (self->rows, position), selection);
}

static void
follow (PpPane *pane, const PpSelection *selection, const PpSelection *before)
{
  PpTablePane *self = PP_TABLE_PANE (pane);
  if (selection == NULL || self->rows == NULL)
    return;

  if (g_strcmp0 (selection->search, before != NULL ? before->search : NULL) != 0)
    arrange (self, FALSE);
  else if ((before == NULL || selection->function != before->function || selection->thread != before->thread)
           && !shows_selection (self))
    pp_table_pane_go_to_revealed (self, reveal_selected (self));

  if (before != NULL && selection->time_unit != before->time_unit)
    {
      pp_table_pane_fit_columns (self);
      pp_table_pane_refresh_cells (self);
    }
}

/* The columns' widths follow the font. */
static void
system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (pp_table_pane_parent_class)->system_setting_changed (widget, setting);
  if (PP_TABLE_PANE (widget)->rows != NULL && setting != GTK_SYSTEM_SETTING_ICON_THEME)
    pp_table_pane_build_columns (PP_TABLE_PANE (widget));
}

static gboolean
shed_columns (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PP_TABLE_PANE (widget)->shed_request = 0;
  pp_table_pane_shed_columns (PP_TABLE_PANE (widget));
  return G_SOURCE_REMOVE;
}

/* This comes in the midst of a layout, which must not be changed then. */
static void
on_width_changed (PpTablePane *self)
{
  if (self->shed_request == 0)
    self->shed_request = gtk_widget_add_tick_callback (GTK_WIDGET (self), shed_columns, NULL, NULL);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  PpTablePane *self = PP_TABLE_PANE (widget);
  self->owes_focus = self->rows == NULL && self->table != NULL;
  if (self->rows == NULL || pp_rows_get_n_positions (self->rows) == 0)
    return FALSE;
  guint position = gtk_single_selection_get_selected (self->positions);
  pp_table_pane_focus_row (self, position != PP_NONE ? position : 0);
  return TRUE;
}

static void
dispose (GObject *object)
{
  PpTablePane *self = PP_TABLE_PANE (object);
  if (self->arranging != NULL)
    pp_table_pane_set_table (self, NULL);
  g_clear_pointer (&self->arranging, pp_job_free);
  g_clear_pointer (&self->copying, pp_job_free);
  g_clear_pointer (&self->chosen_keys, g_hash_table_unref);
  g_clear_pointer (&self->sort_key, g_free);
  G_OBJECT_CLASS (pp_table_pane_parent_class)->dispose (object);
}

static void
pp_table_pane_class_init (PpTablePaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = dispose;
  widget_class->system_setting_changed = system_setting_changed;
  widget_class->grab_focus = grab_focus;
  PP_PANE_CLASS (class)->follow = follow;

  g_signal_new ("context-menu", PP_TYPE_TABLE_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 4, G_TYPE_UINT,
                G_TYPE_INT, G_TYPE_DOUBLE, G_TYPE_DOUBLE);

  g_type_ensure (PP_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource (widget_class, PP_PANES_RESOURCE ("table-pane.ui"));
  PP_PANE_BIND (class, PpTablePane, view);
  PP_PANE_BIND (class, PpTablePane, title);
  PP_PANE_BIND (class, PpTablePane, count);
  PP_PANE_BIND (class, PpTablePane, notes);
  PP_PANE_BIND (class, PpTablePane, column_choices);
  gtk_widget_class_bind_template_callback (widget_class, pp_table_pane_copy);
  gtk_widget_class_bind_template_callback (widget_class, pp_table_pane_export);
}

static void
pp_table_pane_init (PpTablePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->arranging = pp_job_new (&arranging_job, self);
  self->copying = pp_job_new (&pp_table_copy_job, self);
  self->chosen_keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed", G_CALLBACK (on_sort_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (on_width_changed), self, G_CONNECT_SWAPPED);
  self->name_limit = G_MAXINT;
  pp_table_pane_connect_input (self);
  pp_table_pane_connect_list (self);
}

GtkWidget *
pp_table_pane_new (PpSession *session)
{
  return pp_pane_new (PP_TYPE_TABLE_PANE, session);
}

void
pp_table_pane_set_table (PpTablePane *self, const PpTable *table)
{
  if (table == self->table)
    return;
  g_clear_pointer (&self->table, pp_table_unref);
  g_clear_pointer (&self->origin, pp_selection_free);
  if (table != NULL)
    {
      self->table = pp_table_ref (table);
      arrange (self, FALSE);
      return;
    }

  pp_job_cancel (self->arranging);
  g_clear_pointer (&self->rows, pp_rows_free);
  pp_table_pane_renew_model (self);
  pp_table_pane_build_columns (self);
  show_captions (self);
}

void
pp_table_pane_find_next (PpTablePane *self)
{
  if (self->rows == NULL || pp_rows_get_n_matches (self->rows) == 0)
    return;
  guint position = pp_rows_reveal_next_match (self->rows, gtk_single_selection_get_selected (self->positions));
  pp_table_pane_go_to_revealed (self, position);
  pp_table_pane_select_row (self, position, FALSE);
}
