/* What the pointer and the keys do in a table. */
#include "app/description.h"
#include "app/panes/table/table-private.h"
#include "app/panes/widgets/lists.h"
#include "app/panes/widgets/names.h"
#include "views/tooltip.h"

static PpCell *
pick_cell (PpTablePane *self, double x, double y)
{
  return pp_cell_find_in_row (gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT));
}

/* Where a row leads, in the indices of the selected trial. A table may be of another: the whole run while the
 * selection is in a phase, a difference of two runs, or the trial that was selected a moment ago.
 * @thread_column, unless PP_NONE, is that of a thread cell that was clicked. */
static PpTableRow
get_target (PpTablePane *self, guint position, guint thread_column)
{
  const PpTable *table = pp_rows_get_table (self->rows);
  const PpTrial *from = pp_table_get_trial (table);
  const PpSelection *selection = pp_pane_get_selection (self);
  guint row = pp_rows_get_row (self->rows, position);
  PpTableRow target = *pp_table_get_row (table, row);
  if (thread_column != PP_NONE && !isnan (pp_table_get_number (table, row, thread_column)))
    target.thread = pp_table_get_number (table, row, thread_column);
  if (selection == NULL)
    return (PpTableRow){ .function = PP_NONE, .thread = PP_THREAD_NONE };

  if (target.function != PP_NONE && from != selection->trial)
    {
      g_autofree char *name = pp_trial_dup_function_name (from, target.function);
      target.function = pp_trial_find_function (selection->trial, name);
    }
  if (target.thread >= 0 && from != selection->trial)
    target.thread = pp_trial_find_thread (selection->trial, pp_trial_get_thread_id (from, target.thread));
  return target;
}

static gboolean
is_about_thread (PpTablePane *self, guint position)
{
  return pp_rows_is_about_thread (self->rows, pp_rows_get_row (self->rows, position));
}

void
pp_table_pane_select_row (PpTablePane *self, guint position, gboolean drill)
{
  PpTableRow target = get_target (self, position, PP_NONE);
  gboolean about_thread = is_about_thread (self, position);
  if (drill && target.view != NULL && pp_pane_get_selection (self) != NULL)
    {
      g_autoptr (PpSelection) selection = pp_selection_copy (pp_pane_get_selection (self));
      selection->function = target.function != PP_NONE ? target.function : selection->function;
      selection->thread = target.thread != PP_THREAD_NONE ? target.thread : selection->thread;
      pp_session_select (pp_pane_get_session (self), selection, target.view);
    }
  else if (about_thread && target.thread != PP_THREAD_NONE)
    pp_pane_select_thread (self, target.thread, drill ? "routines" : NULL);
  else if (!about_thread && target.function != PP_NONE)
    pp_pane_select_function (self, target.function, drill ? "function" : NULL);
  else if (drill && pp_rows_has_children (self->rows, position))
    pp_table_pane_set_open (self, position, !pp_rows_is_open (self->rows, position), FALSE);
}

static void
on_activate (PpTablePane *self, guint position)
{
  int thread = get_target (self, position, self->pressed_threads).thread;
  if (self->pressed_threads != PP_NONE && thread != PP_THREAD_NONE && !is_about_thread (self, position))
    pp_pane_select_thread (self, thread, "routines");
  else
    pp_table_pane_select_row (self, position, TRUE);
}

static void
ask_for_menu (PpTablePane *self, guint position, guint thread_column, double x, double y)
{
  PpTableRow target = get_target (self, position, thread_column);
  gboolean for_thread = thread_column != PP_NONE || is_about_thread (self, position);
  guint function = for_thread ? PP_NONE : target.function;
  int thread = for_thread ? target.thread : PP_THREAD_NONE;
  if (function != PP_NONE || thread != PP_THREAD_NONE)
    g_signal_emit_by_name (self, "context-menu", function, thread, x, y);
}

static void
on_pressed (GtkGestureClick *click, int n_presses, double x, double y, PpTablePane *self)
{
  PpCell *cell = pick_cell (self, x, y);
  guint position, column;
  double cell_x, cell_y;
  if (!pp_table_pane_locate (cell, &position, &column)
      || !gtk_widget_translate_coordinates (GTK_WIDGET (self), GTK_WIDGET (cell), x, y, &cell_x, &cell_y))
    return;

  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (click));
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (click));
  gboolean on_thread = pp_table_get_column (pp_rows_get_table (self->rows), column)->type == PP_CELL_THREAD;
  self->pressed_threads = on_thread ? column : PP_NONE;

  if (button == GDK_BUTTON_SECONDARY)
    {
      gtk_single_selection_set_selected (self->positions, position);
      ask_for_menu (self, position, self->pressed_threads, x, y);
    }
  else if (button == GDK_BUTTON_PRIMARY && pp_cell_is_on_expander (cell, cell_x))
    pp_table_pane_set_open (self, position, !pp_rows_is_open (self->rows, position), (state & GDK_SHIFT_MASK) != 0);
  else
    return;
  gtk_gesture_set_state (GTK_GESTURE (click), GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
go_left (PpTablePane *self, guint position)
{
  guint parent = pp_rows_get_parent (self->rows, position);
  if (pp_rows_is_open (self->rows, position))
    pp_table_pane_set_open (self, position, FALSE, FALSE);
  else if (parent != PP_NONE)
    {
      pp_table_pane_go_to (self, parent, TRUE);
      pp_table_pane_select_row (self, parent, FALSE);
    }
}

static gboolean
on_key_pressed (GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, PpTablePane *self)
{
  PpCell *cell = pp_cell_find_in_row (gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self))));
  guint position, column;
  if (!pp_table_pane_locate (cell, &position, &column) || state & (GDK_ALT_MASK | GDK_CONTROL_MASK))
    return GDK_EVENT_PROPAGATE;

  self->pressed_threads = PP_NONE;
  gboolean is_tree = pp_table_is_tree (pp_rows_get_table (self->rows));
  double x, y;
  guint letter = gdk_keyval_to_lower (key);
  if (letter == GDK_KEY_s || letter == GDK_KEY_r)
    pp_table_pane_step_sort (self, letter == GDK_KEY_r);
  else if (is_tree && (key == GDK_KEY_Right || key == GDK_KEY_asterisk || key == GDK_KEY_KP_Multiply))
    pp_table_pane_set_open (self, position, TRUE, key != GDK_KEY_Right);
  else if (is_tree && key == GDK_KEY_Left)
    go_left (self, position);
  else if (pp_key_asks_for_menu (key, state)
           && gtk_widget_translate_coordinates (GTK_WIDGET (cell), GTK_WIDGET (self), 40, 12, &x, &y))
    ask_for_menu (self, position, PP_NONE, x, y);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static char *
dup_tooltip (const PpTable *table, guint row, guint column, const char *shown)
{
  PpCellType type = pp_table_get_column (table, column)->type;
  if (type == PP_CELL_FUNCTION && !isnan (pp_table_get_number (table, row, column)))
    return pp_trial_dup_function_tooltip (pp_table_get_trial (table), pp_table_get_number (table, row, column));
  if (type == PP_CELL_NUMBER && pp_table_get_row (table, row)->flags & PP_ROW_ESTIMATED)
    return g_strdup (_ ("An estimate, not a measurement"));
  if (type == PP_CELL_TEXT && shown[0] != '\0')
    return pp_tooltip_dup_line (shown);
  return NULL;
}

static gboolean
on_query_tooltip (PpTablePane *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  PpCell *cell = pick_cell (self, x, y);
  guint position, column;
  graphene_rect_t bounds;
  if (!pp_table_pane_locate (cell, &position, &column)
      || !gtk_widget_compute_bounds (GTK_WIDGET (cell), GTK_WIDGET (self), &bounds))
    return FALSE;

  g_autofree char *text = dup_tooltip (pp_rows_get_table (self->rows), pp_rows_get_row (self->rows, position), column,
                                       pp_cell_get_text (cell));
  if (text == NULL)
    return FALSE;
  pp_description_show_in (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip,
                            &(GdkRectangle){ bounds.origin.x, bounds.origin.y, bounds.size.width, bounds.size.height });
  return TRUE;
}

void
pp_table_pane_connect_input (PpTablePane *self)
{
  self->pressed_threads = PP_NONE;
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);

  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self->view), keys);

  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
}
