#include "app/panes/legend/name-list.h"

#include "app/bar/wrap-box.h"
#include "app/job.h"
#include "app/panes/widgets/cell.h"
#include "app/panes/widgets/index-list.h"
#include "app/panes/widgets/list-keys.h"
#include "app/panes/widgets/names.h"
#include "model/text.h"

/* So many rows from all over the list decide the width of the values. */
#define MEASURED_ROWS 24

struct _PpNameList
{
  PpPane parent_instance;
  GtkWidget *tools;
  GtkEditable *search;
  GtkCheckButton *match_case, *regex;
  GtkListView *view;
  GtkLabel *status;

  PpNames names;
  PpListFlags flags;
  PpPattern pattern;
  gboolean pattern_is_wrong;
  GHashTable *chosen;
  PpJob *job;
  PpSelection *listed_for;
  GArray *listed; /* PpListedName */
  int digit_width, value_width;
  gboolean owes_first; /* Enter came before the rows that it was meant for */
  gboolean filling;    /* we are changing the rows, not the user */
};

G_DEFINE_FINAL_TYPE (PpNameList, pp_name_list, PP_TYPE_PANE)

typedef struct
{
  GtkListItem *item;
  GtkCheckButton *check;
  PpCell *name, *position, *value;
} Row;

typedef struct
{
  PpSelection *selection;
  PpNames names;
  PpPattern pattern;
} Request;

/* NULL while the rows are those of a trial that is no longer selected. */
static const PpListedName *
get_listed (PpNameList *self, guint position)
{
  const PpSelection *selection = pp_pane_get_selection (self);
  if (self->listed == NULL || position >= self->listed->len || selection == NULL
      || selection->trial != self->listed_for->trial)
    return NULL;
  return &g_array_index (self->listed, PpListedName, position);
}

static const Row *
find_row (GtkWidget *part)
{
  PpCell *cell = pp_cell_find_in_row (part);
  return cell != NULL ? g_object_get_data (G_OBJECT (gtk_widget_get_parent (GTK_WIDGET (cell))), "row") : NULL;
}

static const PpListedName *
get_listed_at (PpNameList *self, GtkWidget *part)
{
  const Row *row = find_row (part);
  return row != NULL ? get_listed (self, gtk_list_item_get_position (row->item)) : NULL;
}

static char *
dup_value (PpNameList *self, double value)
{
  if (self->names == PP_NAMES_FUNCTIONS)
    {
      PpUnit unit = pp_selection_get_unit (self->listed_for);
      return pp_unit_format (&unit, value, self->listed_for->time_unit);
    }
  g_autofree char *number = pp_format_number (value);
  gulong n = MIN (value, 1000);
  if (self->names == PP_NAMES_GROUPS)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s function", "%s functions", n), number);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s sample", "%s samples", n), number);
}

static void
choose_widths (PpNameList *self)
{
  self->digit_width = pp_cell_measure_digit (GTK_WIDGET (self));
  self->value_width = 0;
  for (guint64 i = 0, n = MIN (self->listed->len, MEASURED_ROWS); i < n; i++)
    {
      g_autofree char *value
          = dup_value (self, g_array_index (self->listed, PpListedName, self->listed->len * i / n).value);
      int width = pp_cell_measure (GTK_WIDGET (self), &(PpCellContent){ .text = value });
      self->value_width = MAX (self->value_width, width + 2 * self->digit_width);
    }
}

static void
fill_row (PpNameList *self, const Row *row)
{
  const PpListedName *listed = get_listed (self, gtk_list_item_get_position (row->item));
  if (listed == NULL)
    return;

  const PpTrial *trial = self->listed_for->trial;
  const char *whole_name = pp_names_get (trial, self->names, listed->index);
  const PpRoutine *routine
      = self->names == PP_NAMES_FUNCTIONS ? pp_trial_get_function (trial, listed->index)->routine : NULL;
  g_autofree char *name = pp_text_dup_printable (routine != NULL ? routine->short_name : whole_name);
  g_autofree char *position
      = routine != NULL && self->flags & PP_LIST_SELECTS ? pp_routine_dup_position (routine) : NULL;
  g_autofree char *value = dup_value (self, listed->value);
  gboolean dim = self->flags & PP_LIST_CHECK_SHOWN && !listed->shown;
  pp_cell_set (row->name,
               &(PpCellContent){ name, routine != NULL ? trial : NULL, listed->index, whole_name, .dim = dim });
  pp_cell_set (row->position, &(PpCellContent){ position, .dim = TRUE, .minor = TRUE });
  pp_cell_set (row->value, &(PpCellContent){ value, .right = TRUE, .dim = dim });
  pp_cell_set_widths (row->name, 24 * self->digit_width, 64 * self->digit_width);
  pp_cell_set_widths (row->position, 0, position != NULL ? 24 * self->digit_width : 0);
  pp_cell_set_widths (row->value, self->value_width, self->value_width);

  self->filling = TRUE;
  gtk_check_button_set_active (row->check,
                               self->flags & PP_LIST_CHECK_SHOWN
                                   ? listed->shown
                                   : g_hash_table_contains (self->chosen, GUINT_TO_POINTER (listed->index)));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row->check), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  self->filling = FALSE;
}

static void
refill_row (PpCell *cell, gpointer self)
{
  const Row *row = g_object_get_data (G_OBJECT (gtk_widget_get_parent (GTK_WIDGET (cell))), "row");
  if (row->name == cell)
    fill_row (self, row);
}

static void
on_toggled (GtkCheckButton *check, PpNameList *self)
{
  const PpListedName *listed = self->filling ? NULL : get_listed_at (self, GTK_WIDGET (check));
  if (listed == NULL)
    return;
  if (gtk_check_button_get_active (check))
    g_hash_table_add (self->chosen, GUINT_TO_POINTER (listed->index));
  else
    g_hash_table_remove (self->chosen, GUINT_TO_POINTER (listed->index));
  g_signal_emit_by_name (self, "toggled", listed->index, gtk_check_button_get_active (check));
}

static PpCell *
add_cell (GtkWidget *box)
{
  GtkWidget *cell = pp_cell_new (0, 0);
  gtk_box_append (GTK_BOX (box), cell);
  return PP_CELL (cell);
}

static void
set_up_row (PpNameList *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  Row *row = g_new (Row, 1);
  row->item = item;
  row->check = g_object_new (GTK_TYPE_CHECK_BUTTON, "can-focus", FALSE, NULL);
  gtk_widget_set_visible (GTK_WIDGET (row->check), (self->flags & (PP_LIST_CHECK_SHOWN | PP_LIST_CHECK_CHOSEN)) != 0);
  g_signal_connect (row->check, "toggled", G_CALLBACK (on_toggled), self);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (row->check));
  row->name = add_cell (box);
  row->position = add_cell (box);
  row->value = add_cell (box);
  gtk_widget_set_hexpand (GTK_WIDGET (row->name), TRUE);
  g_object_set_data_full (G_OBJECT (box), "row", row, g_free);
  gtk_list_item_set_child (item, box);
}

static void
bind_row (PpNameList *self, GtkListItem *item)
{
  fill_row (self, g_object_get_data (G_OBJECT (gtk_list_item_get_child (item)), "row"));
}

static void
on_selected (GtkSingleSelection *positions, GParamSpec *property, PpNameList *self)
{
  const PpListedName *listed = get_listed (self, gtk_single_selection_get_selected (positions));
  if (listed != NULL && !self->filling && self->flags & PP_LIST_SELECTS)
    pp_pane_select_function (self, listed->index, NULL);
}

/* Returns the position of the row that it selects, or PP_NONE. */
static guint
select_session_function (PpNameList *self)
{
  if (!(self->flags & PP_LIST_SELECTS) || get_listed (self, 0) == NULL)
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
  const PpListedName *listed = get_listed (self, position);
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
on_right_click (PpNameList *self, int n_presses, double x, double y)
{
  const PpListedName *listed = get_listed_at (self, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT));
  if (listed != NULL)
    g_signal_emit_by_name (self, "menu", listed->index, x, y);
}

static gboolean
on_key_pressed (PpNameList *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self->view));
  const PpListedName *listed = get_listed_at (self, focus);
  double x, y;
  if (listed != NULL && key == GDK_KEY_space && gtk_widget_get_visible (GTK_WIDGET (find_row (focus)->check)))
    gtk_check_button_set_active (find_row (focus)->check, !gtk_check_button_get_active (find_row (focus)->check));
  else if (listed != NULL && pp_key_asks_for_menu (key, state)
           && gtk_widget_translate_coordinates (focus, GTK_WIDGET (self), 40, 12, &x, &y))
    g_signal_emit_by_name (self, "menu", listed->index, x, y);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
on_query_tooltip (PpNameList *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const PpListedName *listed = get_listed_at (self, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT));
  if (listed == NULL)
    return FALSE;
  g_autofree char *text
      = self->names == PP_NAMES_FUNCTIONS
            ? pp_trial_dup_function_tooltip (self->listed_for->trial, listed->index)
            : pp_name_dup_tooltip (pp_names_get (self->listed_for->trial, self->names, listed->index));
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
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
  gtk_label_set_text (self->status, text->str);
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
  gtk_list_view_set_model (self->view, NULL);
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
  choose_widths (self);

  /* A ticked box must not make the list jump to its top. */
  if (lists_same_names (earlier, self->listed))
    pp_cell_foreach (GTK_WIDGET (self->view), refill_row, self);
  else
    {
      g_autoptr (GtkSingleSelection) positions = pp_index_list_new_selection (self->listed->len);
      g_signal_connect_object (positions, "notify::selected", G_CALLBACK (on_selected), self, 0);
      gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (positions));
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
      gtk_label_set_text (self->status, error != NULL ? error->message : "");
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
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_right_click);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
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
