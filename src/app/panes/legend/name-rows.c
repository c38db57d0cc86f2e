/* The widgets of a name list's rows, and what the pointer and the keys do on them. */
#include "app/description.h"
#include "app/panes/legend/name-list-private.h"
#include "app/panes/widgets/cell.h"
#include "app/panes/widgets/lists.h"
#include "app/panes/widgets/names.h"
#include "model/text.h"
#include "views/tooltip.h"

/* So many rows from all over the list decide the width of the values. */
#define MEASURED_ROWS 24

typedef struct
{
  GtkListItem *item;
  GtkCheckButton *check;
  PpCell *name, *position, *value;
} Row;

const PpListedName *
pp_name_list_get_listed (PpNameList *self, guint position)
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
  return row != NULL ? pp_name_list_get_listed (self, gtk_list_item_get_position (row->item)) : NULL;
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

void
pp_name_list_choose_widths (PpNameList *self)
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
  const PpListedName *listed = pp_name_list_get_listed (self, gtk_list_item_get_position (row->item));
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

void
pp_name_list_refill_rows (PpNameList *self)
{
  pp_cell_foreach (GTK_WIDGET (self->view), refill_row, self);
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
            : pp_tooltip_dup_line (pp_names_get (self->listed_for->trial, self->names, listed->index));
  pp_description_show_in (tooltip, text);
  return TRUE;
}

void
pp_name_list_bind_row_callbacks (GtkWidgetClass *widget_class)
{
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_right_click);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
}
