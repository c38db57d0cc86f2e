#include "app/window/sidebar.h"

#include "app/bar/option-bar.h"
#include "app/description.h"
#include "app/menu.h"
#include "app/toolkit.h"
#include "app/window/context-menu.h"

struct _PpSidebar
{
  GtkBox parent_instance;
  GtkListBox *list;
  GtkGrid *facts;
  GtkWidget *rename;
  GtkEditable *rename_entry;

  PpSession *session;
  GArray *rows;             /* Row, as listed */
  const PpTrial *described; /* only compared */
  gboolean showing;         /* the list is being set, not used */
};

typedef struct
{
  const PpTrial *trial; /* the session's */
  guint metric;         /* PP_NONE for the trial's own row */
} Row;

G_DEFINE_TYPE (PpSidebar, pp_sidebar, GTK_TYPE_BOX)

/* Facts */

static void
add_fact (PpSidebar *self, int *row, const char *name, const char *value)
{
  if (value == NULL)
    return;
  GtkWidget *key = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, NULL);
  GtkWidget *label = pp_short_label_new (value, 1);
  gtk_widget_add_css_class (key, "dim-label");
  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE, NULL);
  pp_widget_describe_as (label, value);
  gtk_grid_attach (self->facts, key, 0, *row, 1, 1);
  gtk_grid_attach (self->facts, label, 1, (*row)++, 1, 1);
}

static void
add_count (PpSidebar *self, int *row, const char *name, guint count)
{
  g_autofree char *text = count > 0 ? pp_format_number (count) : NULL;
  add_fact (self, row, name, text);
}

static guint
count_functions (const PpTrial *trial, PpLayer layer)
{
  guint count = 0;
  for (guint i = 0; i < pp_trial_get_n_measured (trial); i++)
    count += pp_trial_get_function (trial, i)->layer == layer;
  return count;
}

static void
describe (PpSidebar *self, const PpTrial *trial)
{
  int row = 0, first = pp_trial_get_n_threads (trial) > 0 ? 0 : PP_THREAD_MEAN;
  self->described = trial;
  pp_widget_unparent_children (GTK_WIDGET (self->facts));
  add_count (self, &row, _ ("Threads"), pp_trial_get_population (trial));
  add_count (self, &row, _ ("Timers"), count_functions (trial, PP_LAYER_TIMERS));
  add_count (self, &row, _ ("Kernel"), count_functions (trial, PP_LAYER_KERNEL));
  add_count (self, &row, _ ("Samples"), count_functions (trial, PP_LAYER_SAMPLES));
  add_count (self, &row, _ ("Call paths"), count_functions (trial, PP_LAYER_PATHS));
  add_count (self, &row, _ ("Events"), pp_trial_get_n_events (trial));
  add_count (self, &row, _ ("Snapshots"), pp_trial_get_n_snapshots (trial));

  const char *path = pp_trial_lookup_metadata (trial, first, "Executable");
  const char *started = pp_trial_lookup_metadata (trial, first, "Local Time");
  g_autofree char *program = path != NULL ? g_path_get_basename (path) : NULL;
  g_autofree char *date = started != NULL ? g_strndup (started, strcspn (started, "T")) : NULL;
  add_fact (self, &row, _ ("Program"), program);
  add_fact (self, &row, _ ("Date"), date);
  add_fact (self, &row, _ ("Host"), pp_trial_lookup_metadata (trial, first, "Hostname"));
  add_fact (self, &row, _ ("TAU"), pp_trial_lookup_metadata (trial, first, "TAU Version"));
}

/* The list */

static void
show_selection (PpSidebar *self)
{
  const PpSelection *selection = pp_session_get_selection (self->session);
  if (selection == NULL)
    return;
  if (self->described != selection->whole)
    describe (self, selection->whole);
  self->showing = TRUE;
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);
      if (row->trial == selection->whole && row->metric == selection->measure.metric)
        gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, (int)i));
    }
  self->showing = FALSE;
}

static void
add_row (PpSidebar *self, const PpTrial *trial, guint metric)
{
  const PpMetric *about = metric != PP_NONE ? pp_trial_get_metric (trial, metric) : NULL;
  const char *name = about != NULL ? about->name : pp_trial_get_name (trial);
  GtkWidget *row
      = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", pp_short_label_new (name, 1), "selectable", about != NULL, NULL);
  gboolean is_derived = about != NULL && about->expression != NULL;
  pp_widget_keep_tooltip_off_menus (row);
  pp_widget_describe_as (row, is_derived ? about->expression : name);
  gtk_widget_add_css_class (row, about != NULL ? "metric" : "trial");
  if (is_derived)
    gtk_widget_add_css_class (row, "derived");
  g_array_append_vals (self->rows, &(Row){ trial, metric }, 1);
  gtk_list_box_append (self->list, row);
}

static void
list_trials (PpSidebar *self)
{
  const GPtrArray *trials = pp_session_get_trials (self->session);
  self->showing = TRUE;
  self->described = NULL;
  for (guint i = self->rows->len; i-- > 0;)
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, (int)i)));
  g_array_set_size (self->rows, 0);
  for (guint i = 0; i < trials->len; i++)
    {
      add_row (self, trials->pdata[i], PP_NONE);
      for (guint metric = 0; metric < pp_trial_get_n_metrics (trials->pdata[i]); metric++)
        add_row (self, trials->pdata[i], metric);
    }
  self->showing = FALSE;
  show_selection (self);
}

static void
go_to_row (PpSidebar *self, GtkListBoxRow *widget, const char *view)
{
  if (self->showing || widget == NULL || self->session == NULL)
    return;
  Row row = g_array_index (self->rows, Row, gtk_list_box_row_get_index (widget));
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (self->session));
  if (selection->whole != row.trial)
    {
      pp_selection_set_trial (selection, row.trial);
      pp_selection_forget_scope_options (selection);
    }
  if (row.metric != PP_NONE)
    selection->measure.metric = row.metric;
  pp_session_select (self->session, selection, view);
}

static void
on_row_selected (PpSidebar *self, GtkListBoxRow *row)
{
  go_to_row (self, row, NULL);
}

static void
on_row_activated (PpSidebar *self, GtkListBoxRow *row)
{
  go_to_row (self, row, gtk_list_box_row_get_selectable (row) ? "routines" : "overview");
}

static void
on_pressed (PpSidebar *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->list, (int)y);
  go_to_row (self, row, NULL);
  if (row == NULL || gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_SECONDARY)
    return;
  gtk_widget_translate_coordinates (GTK_WIDGET (self->list), GTK_WIDGET (self), x, y, &x, &y);
  pp_context_menu_pop_up_named ("trial", GTK_WIDGET (self), x, y);
}

/* Renaming */

void
pp_sidebar_rename (PpSidebar *self)
{
  gtk_editable_set_text (self->rename_entry, pp_trial_get_name (pp_session_get_selection (self->session)->whole));
  gtk_popover_set_pointing_to (GTK_POPOVER (self->rename),
                               &(GdkRectangle){ 0, 0, gtk_widget_get_width (GTK_WIDGET (self)), 30 });
  gtk_popover_popup (GTK_POPOVER (self->rename));
}

static void
on_renamed (PpSidebar *self)
{
  const char *name = gtk_editable_get_text (self->rename_entry);
  const PpTrial *trial = pp_session_get_selection (self->session)->whole;
  gtk_popover_popdown (GTK_POPOVER (self->rename));
  if (*name == '\0')
    return;
  g_autoptr (PpTrial) renamed = pp_trial_new_renamed (trial, name);
  pp_session_swap_trial (self->session, trial, renamed);
}

static void
pp_sidebar_dispose (GObject *object)
{
  g_clear_object (&PP_SIDEBAR (object)->session);
  g_clear_pointer (&PP_SIDEBAR (object)->rows, g_array_unref);
  G_OBJECT_CLASS (pp_sidebar_parent_class)->dispose (object);
}

static void
pp_sidebar_class_init (PpSidebarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = pp_sidebar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PP_RESOURCE ("sidebar.ui"));
  gtk_widget_class_bind_template_child (widget_class, PpSidebar, list);
  gtk_widget_class_bind_template_child (widget_class, PpSidebar, facts);
  gtk_widget_class_bind_template_child (widget_class, PpSidebar, rename);
  gtk_widget_class_bind_template_child (widget_class, PpSidebar, rename_entry);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_renamed);
}

static void
pp_sidebar_init (PpSidebar *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pp_sidebar_new (PpSession *session)
{
  PpSidebar *self = g_object_new (PP_TYPE_SIDEBAR, NULL);
  self->session = g_object_ref (session);
  g_signal_connect_object (session, "trials-changed", G_CALLBACK (list_trials), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "changed", G_CALLBACK (show_selection), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
