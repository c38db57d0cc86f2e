#include "app/panes/legend/name-list-private.h"

#include "app/bar/wrap-box.h"
#include "app/panes/widgets/index-list.h"
#include "app/panes/widgets/lists.h"
#include "app/toolkit.h"

G_DEFINE_FINAL_TYPE (PpNameList, pp_name_list, PP_TYPE_PANE)

typedef struct
{
  PpSelection *selection;
  PpNames names;
  PpPattern pattern;
} Request;

static void
on_selected (GtkSingleSelection *positions, GParamSpec *property, PpNameList *self)
{
  const PpListedName *listed = pp_name_list_get_listed (self, gtk_single_selection_get_selected (positions));
  if (listed != NULL && !self->filling && self->flags & PP_LIST_SELECTS)
    pp_pane_select_function (self, listed->index, NULL);
}

/* Returns the position of the row that it selects, or PP_NONE. */
static guint
select_session_function (PpNameList *self)
{
  if (!(self->flags & PP_LIST_SELECTS) || pp_name_list_get_listed (self, 0) == NULL)
    return PP_NONE;
  const PpSelection *selection = pp_pane_get_selection (self);
  guint position = PP_NONE;
  for (guint i = 0; i < self->listed->len; i++)
    if (g_array_index (self->listed, PpListedName, i).index == selection->function)
      position = i;
  self->filling = TRUE;
  gtk_single_selection_set_selected (GTK_SINGLE_SELECTION (gtk_list_view_get_model (self->view)), position);
  self->filling = FALSE;
  return position;
}

static void
on_activated (PpNameList *self, guint position)
{
  const PpListedName *listed = pp_name_list_get_listed (self, position);
  if (listed != NULL)
    g_signal_emit_by_name (self, "activated", listed->index);
}

static void
on_search_activated (PpNameList *self)
{
  self->owes_first = self->flags & PP_LIST_COMPACT && pp_job_is_busy (self->job);
  if (self->flags & PP_LIST_COMPACT && !self->owes_first)
    on_activated (self, 0);
}

/* The field takes Escape, which elsewhere in a popover or a dialog would close that. */
static void
on_search_stopped (PpNameList *self)
{
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self));
  if (GTK_IS_POPOVER (native))
    gtk_popover_popdown (GTK_POPOVER (native));
  else if (GTK_IS_DIALOG (native))
    gtk_window_close (GTK_WINDOW (native));
  else
    gtk_editable_set_text (self->search, "");
}

static void
show_status (PpNameList *self)
{
  guint n_hidden = 0;
  for (guint i = 0; i < self->listed->len; i++)
    n_hidden += !g_array_index (self->listed, PpListedName, i).shown;

  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *n = pp_format_number (self->listed->len), *hidden = pp_format_number (n_hidden);
  if (n_hidden > 0 && self->flags & PP_LIST_CHECK_SHOWN)
    g_string_printf (text, _ ("Listed: %s. Hidden from the views: %s."), n, hidden);
  else
    g_string_printf (text, _ ("Listed: %s."), n);
  if (self->names == PP_NAMES_FUNCTIONS)
    {
      g_autofree char *measure = pp_trial_dup_measure_label (self->listed_for->trial, self->listed_for->measure);
      g_string_append_printf (g_string_append_c (text, ' '), _ ("Values: %s, mean of the threads."), measure);
    }
  pp_label_set_message (self->status, text->str);
}

static gboolean
lists_same_names (const GArray *a, const GArray *b)
{
  gboolean same = a != NULL && b != NULL && a->len == b->len;
  for (guint i = 0; same && i < a->len; i++)
    same = g_array_index (a, PpListedName, i).index == g_array_index (b, PpListedName, i).index;
  return same;
}

static void
let_go (PpNameList *self)
{
  pp_list_set_model (GTK_WIDGET (self->view), NULL);
  g_clear_pointer (&self->listed, g_array_unref);
  g_clear_pointer (&self->listed_for, pp_selection_free);
}

static void
take_names (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  PpNameList *self = owner;
  g_autoptr (GArray) earlier = self->listed;
  g_clear_pointer (&self->listed_for, pp_selection_free);
  self->listed = result;
  self->listed_for = pp_selection_copy (((const Request *)input)->selection);
  show_status (self);
  pp_name_list_choose_widths (self);

  /* A ticked box must not make the list jump to its top. */
  if (lists_same_names (earlier, self->listed))
    pp_name_list_refill_rows (self);
  else
    {
      g_autoptr (GtkSingleSelection) positions = pp_index_list_new_selection (self->listed->len);
      g_signal_connect_object (positions, "notify::selected", G_CALLBACK (on_selected), self, 0);
      pp_list_set_model (GTK_WIDGET (self->view), positions);
    }
  select_session_function (self);
  if (self->owes_first)
    on_search_activated (self);
}

static gpointer
list_names (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  return pp_names_list (request->selection, request->names, &request->pattern);
}

static void
free_request (gpointer input)
{
  Request *request = input;
  pp_selection_free (request->selection);
  g_free (request->pattern.text);
  g_free (request);
}

static const PpJobClass listing_job = { list_names, take_names, free_request, (GDestroyNotify)g_array_unref };

static void
start_listing (PpNameList *self)
{
  g_autoptr (GError) error = NULL;
  g_free (self->pattern.text);
  self->pattern_is_wrong = !pp_pattern_init (&self->pattern, gtk_editable_get_text (self->search),
                                             gtk_check_button_get_active (self->match_case),
                                             gtk_check_button_get_active (self->regex), &error);
  (error != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self->search), "error");
  if (error != NULL || pp_pane_get_selection (self) == NULL)
    {
      pp_job_cancel (self->job);
      let_go (self);
      pp_label_set_message (self->status, error != NULL ? error->message : "");
      return;
    }

  Request *request = g_new (Request, 1);
  *request = (Request){ pp_selection_copy (pp_pane_get_selection (self)),
                        self->names,
                        { self->pattern.match, g_strdup (self->pattern.text) } };
  pp_job_start (self->job, request);
}

static void
follow (PpPane *pane, const PpSelection *selection, const PpSelection *before)
{
  PpNameList *self = PP_NAME_LIST (pane);
  if (selection == NULL || before == NULL || selection->trial != before->trial)
    g_hash_table_remove_all (self->chosen);
  if (selection == NULL)
    {
      pp_job_cancel (self->job);
      let_go (self);
    }
  else if (before == NULL || selection->trial != before->trial || selection->filter != before->filter
           || selection->measure.metric != before->measure.metric || selection->measure.value != before->measure.value
           || selection->time_unit != before->time_unit)
    start_listing (self);
  else if (selection->function != before->function)
    {
      guint position = select_session_function (self);
      if (position != PP_NONE)
        pp_list_scroll_to (GTK_WIDGET (self->view), position);
    }
}

/* The widths follow the font. */
static void
system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (pp_name_list_parent_class)->system_setting_changed (widget, setting);
  if (PP_NAME_LIST (widget)->listed != NULL)
    start_listing (PP_NAME_LIST (widget));
}

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PP_NAME_LIST (widget)->search));
}

static void
dispose (GObject *object)
{
  PpNameList *self = PP_NAME_LIST (object);
  if (self->job != NULL)
    let_go (self);
  g_clear_pointer (&self->job, pp_job_free);
  g_clear_pointer (&self->chosen, g_hash_table_unref);
  g_clear_pointer (&self->pattern.text, g_free);
  G_OBJECT_CLASS (pp_name_list_parent_class)->dispose (object);
}

static void
add_signal (const char *name, guint n_parameters, GType more)
{
  GType types[] = { G_TYPE_UINT, more, more };
  g_signal_newv (name, PP_TYPE_NAME_LIST, G_SIGNAL_RUN_LAST, NULL, NULL, NULL, NULL, G_TYPE_NONE, n_parameters, types);
}

static void
pp_name_list_class_init (PpNameListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = dispose;
  widget_class->grab_focus = grab_focus;
  widget_class->system_setting_changed = system_setting_changed;
  PP_PANE_CLASS (class)->follow = follow;
  add_signal ("activated", 1, G_TYPE_NONE);
  add_signal ("toggled", 2, G_TYPE_BOOLEAN);
  add_signal ("menu", 3, G_TYPE_DOUBLE);

  g_type_ensure (PP_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource (widget_class, PP_PANES_RESOURCE ("name-list.ui"));
  PP_PANE_BIND (class, PpNameList, tools);
  PP_PANE_BIND (class, PpNameList, search);
  PP_PANE_BIND (class, PpNameList, match_case);
  PP_PANE_BIND (class, PpNameList, regex);
  PP_PANE_BIND (class, PpNameList, view);
  PP_PANE_BIND (class, PpNameList, status);
  gtk_widget_class_bind_template_callback (widget_class, start_listing);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  pp_name_list_bind_row_callbacks (widget_class);
}

static void
pp_name_list_init (PpNameList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  pp_list_put_under_entry (GTK_WIDGET (self->view), GTK_WIDGET (self->search));
  self->chosen = g_hash_table_new (NULL, NULL);
  self->job = pp_job_new (&listing_job, self);
  self->pattern = (PpPattern){ PP_MATCH_ALL, g_strdup ("") };
}

PpNameList *
pp_name_list_new (PpSession *session, PpNames names, PpListFlags flags)
{
  PpNameList *self = pp_pane_new (PP_TYPE_NAME_LIST, session);
  self->names = names;
  self->flags = flags;
  gtk_widget_set_visible (GTK_WIDGET (self->match_case), (flags & PP_LIST_PATTERNS) != 0);
  gtk_widget_set_visible (GTK_WIDGET (self->regex), (flags & PP_LIST_PATTERNS) != 0);
  gtk_list_view_set_single_click_activate (self->view, (flags & PP_LIST_COMPACT) != 0);
  return self;
}

void
pp_name_list_add_tool (PpNameList *self, GtkWidget *widget)
{
  pp_wrap_box_append (self->tools, widget);
}

const PpPattern *
pp_name_list_get_pattern (PpNameList *self)
{
  return self->pattern_is_wrong ? NULL : &self->pattern;
}

GArray *
pp_name_list_dup_chosen (PpNameList *self)
{
  GArray *indices = g_array_new (FALSE, FALSE, sizeof (guint));
  GHashTableIter iterator;
  g_hash_table_iter_init (&iterator, self->chosen);
  for (gpointer key; g_hash_table_iter_next (&iterator, &key, NULL);)
    g_array_append_vals (indices, &(guint){ GPOINTER_TO_UINT (key) }, 1);
  return indices;
}
