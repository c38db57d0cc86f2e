#include "app/bar/option-bar.h"

#include "app/bar/wrap-box.h"
#include "app/panes/legend/function-picker.h"
#include "app/toolkit.h"

#define SLIDER_WIDTH 170
#define SEARCHABLE_CHOICES 12

typedef struct
{
  PpSession *session;
  const PpViewOption *option;
  GtkWidget *widget;
  char **choices;   /* value, label, ..., as listed */
  gboolean showing; /* the widget is being set, not used */
} Control;

static void
control_free (gpointer data)
{
  Control *control = data;
  g_object_unref (control->session);
  g_strfreev (control->choices);
  g_free (control);
}

static Control *
get_control (gpointer widget)
{
  return g_object_get_data (widget, "control");
}

static void
store (GtkWidget *widget, const char *value)
{
  Control *control = get_control (widget);
  if (control->showing)
    return;
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (control->session));
  pp_selection_set_option (selection, control->option->key, value);
  if (control->option->changed != NULL)
    control->option->changed (selection);
  if (control->option->type == PP_OPTION_NUMBER)
    pp_session_amend (control->session, selection);
  else
    pp_session_select (control->session, selection, NULL);
}

/* Toggles */

static void
on_toggled (GtkWidget *check)
{
  store (check, gtk_check_button_get_active (GTK_CHECK_BUTTON (check)) ? "1" : "0");
}

static GtkWidget *
new_toggle (const PpViewOption *option)
{
  GtkWidget *check = gtk_check_button_new_with_label (_ (option->label));
  g_signal_connect (check, "toggled", G_CALLBACK (on_toggled), NULL);
  return check;
}

/* Numbers */

static void
on_slid (GtkWidget *scale)
{
  const PpViewOption *option = get_control (scale)->option;
  double value = gtk_range_get_value (GTK_RANGE (scale));
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  store (scale, g_ascii_formatd (text, sizeof text, "%.9g", round (value / option->step) * option->step));
}

static GtkWidget *
new_slider (const PpViewOption *option)
{
  GtkWidget *scale = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, option->min,
                                               fmax (option->max, option->min + option->step), option->step);
  g_object_set (scale, "draw-value", TRUE, "value-pos", GTK_POS_RIGHT, "width-request", SLIDER_WIDTH, NULL);
  g_signal_connect (scale, "value-changed", G_CALLBACK (on_slid), NULL);
  return scale;
}

/* A slider without a fallback starts at its end. */
static void
show_number (Control *control, const PpSelection *selection, const char *value)
{
  const PpViewOption *option = control->option;
  double max = fmax (option->min, option->get_max != NULL ? option->get_max (selection) : option->max);
  gtk_range_set_range (GTK_RANGE (control->widget), option->min, max);
  gtk_range_set_value (GTK_RANGE (control->widget), *value != '\0' ? g_ascii_strtod (value, NULL) : max);
  gtk_widget_set_sensitive (control->widget, max > option->min);
}

/* Choices */

static void
on_chosen (GtkWidget *drop_down)
{
  guint index = gtk_drop_down_get_selected (GTK_DROP_DOWN (drop_down));
  if (index == GTK_INVALID_LIST_POSITION)
    return;
  g_autofree char *value = g_strdup (get_control (drop_down)->choices[2 * index]);
  store (drop_down, value);
}

static GtkWidget *
new_drop_down (void)
{
  g_autoptr (GtkListItemFactory) in_button = pp_string_factory_new (22), in_list = pp_string_factory_new (50);
  GtkWidget *drop_down = gtk_drop_down_new (NULL, gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  g_object_set (drop_down, "factory", in_button, "list-factory", in_list, NULL);
  g_signal_connect (drop_down, "notify::selected", G_CALLBACK (on_chosen), NULL);
  return drop_down;
}

static char **
list_choices (const PpViewOption *option, const PpSelection *selection)
{
  if (option->list_choices != NULL)
    return option->list_choices (selection);
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();
  if (option->type == PP_OPTION_METRIC)
    {
      g_strv_builder_add (choices, "");
      g_strv_builder_add (choices, _ ("Selected Metric"));
      for (guint i = 0; i < 2 * pp_trial_get_n_metrics (selection->trial); i++)
        g_strv_builder_add (choices, pp_trial_get_metric (selection->trial, i / 2)->name);
    }
  else
    for (guint i = 0; option->choices[i] != NULL; i++)
      g_strv_builder_add (choices, i % 2 == 0 ? option->choices[i] : _ (option->choices[i]));
  return g_strv_builder_end (choices);
}

static void
show_choice (Control *control, const PpSelection *selection, const char *value)
{
  GtkDropDown *drop_down = GTK_DROP_DOWN (control->widget);
  /* Where the user chose no runs, a view of several is of all that are open. */
  PpSelection of_runs = *selection;
  if (of_runs.runs == NULL)
    of_runs.runs = (GPtrArray *)pp_session_get_trials (control->session);
  g_auto (GStrv) choices = list_choices (control->option, &of_runs);
  guint n = g_strv_length (choices) / 2, chosen = 0;
  for (guint i = 0; i < n; i++)
    if (g_str_equal (choices[2 * i], value))
      chosen = i;

  if (control->choices == NULL || !g_strv_equal ((const char **)choices, (const char **)control->choices))
    {
      g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
      for (guint i = 0; i < n; i++)
        gtk_string_list_append (labels, choices[2 * i + 1]);
      g_strfreev (control->choices);
      control->choices = g_steal_pointer (&choices);
      gtk_drop_down_set_model (drop_down, G_LIST_MODEL (labels));
      gtk_drop_down_set_enable_search (drop_down, n > SEARCHABLE_CHOICES);
    }
  gtk_drop_down_set_selected (drop_down, chosen);
  gtk_widget_set_visible (gtk_widget_get_parent (control->widget), n > 0);
}

/* Any option */

/* A bar with no control in sight takes no room. It stays mapped, since it follows the session only then. */
static void
fit_bar (GtkWidget *bar)
{
  GtkWidget *child = gtk_widget_get_first_child (bar);
  while (child != NULL && !gtk_widget_get_visible (child))
    child = gtk_widget_get_next_sibling (child);
  (child != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (bar, "option-bar");
}

static void
show_option (GtkWidget *widget)
{
  Control *control = get_control (widget);
  const PpViewOption *option = control->option;
  const PpSelection *selection = pp_session_get_selection (control->session);
  GtkWidget *bar = gtk_widget_get_ancestor (widget, PP_TYPE_WRAP_BOX);
  if (selection == NULL || !gtk_widget_get_mapped (bar))
    return;
  const char *value = pp_selection_get_option (selection, option->key, option->fallback ? option->fallback : "");

  control->showing = TRUE;
  if (option->type == PP_OPTION_TOGGLE)
    gtk_check_button_set_active (GTK_CHECK_BUTTON (widget), g_str_equal (value, "1"));
  else if (option->type == PP_OPTION_NUMBER)
    show_number (control, selection, value);
  else if (option->type == PP_OPTION_FUNCTION)
    pp_function_picker_set_name (PP_FUNCTION_PICKER (widget), value);
  else
    show_choice (control, selection, value);
  control->showing = FALSE;
  gtk_widget_set_sensitive (widget, option->applies == NULL || option->applies (selection));
  fit_bar (bar);
}

static GtkWidget *
new_widget (PpSession *session, const PpView *view, const PpViewOption *option)
{
  if (option->type == PP_OPTION_TOGGLE)
    return new_toggle (option);
  if (option->type == PP_OPTION_NUMBER)
    return new_slider (option);
  if (option->type != PP_OPTION_FUNCTION)
    return new_drop_down ();
  GtkWidget *picker = pp_function_picker_new (session, view->uses & PP_USES_FUNCTION ? _ ("Automatic") : _ ("None"));
  g_signal_connect (picker, "picked", G_CALLBACK (store), NULL);
  return picker;
}

static void
follow (GtkWidget *bar, GtkWidget *widget, PpSession *session, void (*show) (GtkWidget *))
{
  g_signal_connect_object (bar, "map", G_CALLBACK (show), widget, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (session, "changed", G_CALLBACK (show), widget, G_CONNECT_SWAPPED);
}

static void
append_labelled (GtkWidget *bar, const char *text, GtkWidget *widget)
{
  GtkWidget *pair = pp_wrap_box_append (bar, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "mnemonic-widget", widget, NULL);
  gtk_widget_add_css_class (pair, "option");
  gtk_box_append (GTK_BOX (pair), label);
  gtk_box_append (GTK_BOX (pair), widget);
}

static void
append_option (GtkWidget *bar, PpSession *session, const PpView *view, const PpViewOption *option)
{
  Control *control = g_new (Control, 1);
  *control = (Control){ g_object_ref (session), option, new_widget (session, view, option) };
  g_object_set_data_full (G_OBJECT (control->widget), "control", control, control_free);
  follow (bar, control->widget, session, show_option);
  if (option->type == PP_OPTION_TOGGLE)
    pp_wrap_box_append (bar, control->widget);
  else
    append_labelled (bar, _ (option->label), control->widget);
}

/* The function */

static void
show_function (GtkWidget *picker)
{
  const PpSelection *selection = pp_session_get_selection (g_object_get_data (G_OBJECT (picker), "session"));
  if (selection == NULL)
    return;
  g_autofree char *name
      = selection->function != PP_NONE ? pp_trial_dup_function_name (selection->trial, selection->function) : NULL;
  pp_function_picker_set_name (PP_FUNCTION_PICKER (picker), name != NULL ? name : "");
}

static void
on_function_picked (PpSession *session, const char *name)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (session));
  selection->function = pp_trial_find_function (selection->trial, name);
  pp_session_select (session, selection, NULL);
}

static void
append_function (GtkWidget *bar, PpSession *session)
{
  GtkWidget *picker = pp_function_picker_new (session, _ ("Automatic"));
  g_signal_connect_object (picker, "picked", G_CALLBACK (on_function_picked), session, G_CONNECT_SWAPPED);
  g_object_set_data_full (G_OBJECT (picker), "session", g_object_ref (session), g_object_unref);
  follow (bar, picker, session, show_function);
  append_labelled (bar, _ ("Function"), picker);
}

static void
append_zoom (GtkWidget *bar)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  gtk_box_append (box, pp_icon_button_new ("zoom-out-symbolic", _ ("Zoom Out"), "win.zoom-out"));
  gtk_box_append (box, pp_icon_button_new ("zoom-fit-best-symbolic", _ ("Zoom to Fit"), "win.zoom-fit"));
  gtk_box_append (box, pp_icon_button_new ("zoom-in-symbolic", _ ("Zoom In"), "win.zoom-in"));
  pp_wrap_box_append (bar, GTK_WIDGET (box));
}

static gboolean
picks_functions (const PpView *view)
{
  for (const PpViewOption *option = view->options; option != NULL && option->key != NULL; option++)
    if (option->type == PP_OPTION_FUNCTION)
      return TRUE;
  return FALSE;
}

GtkWidget *
pp_option_bar_new (PpSession *session, const PpView *view)
{
  gboolean zooms = view->max_zoom > 1;
  if (!(view->uses & PP_USES_FUNCTION) && view->options == NULL && !zooms)
    return NULL;
  GtkWidget *bar = pp_wrap_box_new ();
  gtk_widget_add_css_class (bar, "option-bar");
  if (view->uses & PP_USES_FUNCTION && !picks_functions (view))
    append_function (bar, session);
  for (const PpViewOption *option = view->options; option != NULL && option->key != NULL; option++)
    append_option (bar, session, view, option);
  if (zooms)
    append_zoom (bar);
  return bar;
}

void
pp_selection_forget_scope_options (PpSelection *selection)
{
  pp_selection_set_option (selection, "samples", NULL);
  pp_selection_set_option (selection, "snapshot", NULL);
}
