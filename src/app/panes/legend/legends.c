/* The legends are name lists whose check boxes, buttons and menus change the selection's filter. */
#include "app/menu.h"
#include "app/panes/legend/name-list.h"
#include "app/panes/panes.h"

typedef enum
{
  HIDE,
  SHOW,
  SHOW_ONLY,
  SHOW_ALL_EXCEPT,
  SHOW_ALL,
} Change;

typedef struct
{
  const char *label;
  const char *action;
  Change change;
} Item;

static gboolean
hides_any (const PpSelection *selection)
{
  g_autofree guint8 *shown = pp_filter_dup_mask (selection->filter, selection->whole);
  return memchr (shown, FALSE, pp_trial_get_n_functions (selection->whole)) != NULL;
}

static void
change_filter (PpNameList *list, Change change, PpMatch match, const char *text)
{
  if (pp_pane_get_selection (list) == NULL)
    return;
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_pane_get_selection (list));
  g_autoptr (PpFilter) current = g_steal_pointer (&selection->filter);
  g_autoptr (PpFilter) nothing = pp_filter_new (NULL, FALSE, PP_MATCH_ALL, "");
  const PpFilter *base = change == SHOW_ONLY ? nothing : change == SHOW_ALL_EXCEPT ? NULL : current;
  gboolean show = change == SHOW || change == SHOW_ONLY;
  if (change != SHOW_ALL)
    selection->filter = pp_filter_new (base, show, match, text);
  if (show && !hides_any (selection))
    g_clear_pointer (&selection->filter, pp_filter_unref);
  pp_session_select (pp_pane_get_session (list), selection, NULL);
}

static PpNames
get_names (PpNameList *list)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (list), "names"));
}

static void
change_one (PpNameList *list, guint index, Change change)
{
  change_filter (list, change, get_names (list) == PP_NAMES_GROUPS ? PP_MATCH_GROUP : PP_MATCH_FUNCTION,
                 pp_names_get (pp_pane_get_selection (list)->trial, get_names (list), index));
}

static void
on_toggled (PpNameList *list, guint index, gboolean active)
{
  change_one (list, index, active ? SHOW : HIDE);
}

static void
on_button_clicked (GObject *button, PpNameList *list)
{
  const PpPattern *pattern = pp_name_list_get_pattern (list);
  Change change = GPOINTER_TO_UINT (g_object_get_data (button, "change"));
  if (change == SHOW_ALL)
    change_filter (list, change, PP_MATCH_ALL, "");
  else if (pattern != NULL)
    change_filter (list, change, pattern->match, pattern->text);
}

static GtkWidget *
button_new (PpNameList *list, const char *label, const char *tooltip, Change change)
{
  GtkWidget *button = gtk_button_new_with_label (label);
  gtk_widget_set_tooltip_text (button, tooltip);
  g_object_set_data (G_OBJECT (button), "change", GUINT_TO_POINTER (change));
  g_signal_connect (button, "clicked", G_CALLBACK (on_button_clicked), list);
  return button;
}

static void
on_menu_item (GSimpleAction *action, GVariant *target, gpointer list)
{
  const char *name = g_action_get_name (G_ACTION (action));
  guint index, change;
  g_variant_get (target, "(uu)", &index, &change);
  if (g_str_equal (name, "filter"))
    change_one (list, index, change);
  else if (g_str_equal (name, "assign-color"))
    pp_color_dialog_show (pp_pane_get_session (list), list, index);
  else if (g_str_equal (name, "reset-color"))
    pp_color_reset (pp_pane_get_session (list), index);
  else
    pp_pane_select_function (list, index, name);
}

static void
on_menu (PpNameList *list, guint index, double x, double y, const Item *items)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  for (const Item *item = items; item->label != NULL; item++)
    pp_menu_append_text (menu, _ (item->label), item->action, g_variant_new ("(uu)", index, item->change));
  pp_menu_pop_up (G_MENU_MODEL (menu), GTK_WIDGET (list), x, y);
}

static PpNameList *
legend_new (PpSession *session, PpNames names, PpListFlags flags, const Item *items)
{
  static const GActionEntry entries[] = {
    { "filter", on_menu_item, "(uu)" },      { "assign-color", on_menu_item, "(uu)" },
    { "reset-color", on_menu_item, "(uu)" }, { "function", on_menu_item, "(uu)" },
    { "histogram", on_menu_item, "(uu)" },
  };
  PpNameList *list = pp_name_list_new (session, names, flags | PP_LIST_CHECK_SHOWN);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), list);
  gtk_widget_insert_action_group (GTK_WIDGET (list), "legend", G_ACTION_GROUP (actions));
  g_object_set_data (G_OBJECT (list), "names", GUINT_TO_POINTER (names));
  g_signal_connect (list, "toggled", G_CALLBACK (on_toggled), NULL);
  g_signal_connect (list, "menu", G_CALLBACK (on_menu), (gpointer)items);
  return list;
}

GtkWidget *
pp_function_legend_new (PpSession *session)
{
  static const Item items[] = {
    { N_ ("Hide This Function"), "legend.filter", HIDE },
    { N_ ("Show This Function"), "legend.filter", SHOW },
    { N_ ("Show Function Bar Chart"), "legend.function" },
    { N_ ("Show Function Histogram"), "legend.histogram" },
    { N_ ("Assign Function Color"), "legend.assign-color" },
    { N_ ("Reset to Default Color"), "legend.reset-color" },
    { NULL },
  };
  PpNameList *list = legend_new (session, PP_NAMES_FUNCTIONS, PP_LIST_PATTERNS | PP_LIST_SELECTS, items);
  g_signal_connect (list, "activated", G_CALLBACK (pp_pane_select_function), (gpointer) "function");

  GtkBox *buttons = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  gtk_widget_add_css_class (GTK_WIDGET (buttons), "linked");
  gtk_box_append (buttons, button_new (list, _ ("Hide"), _ ("Hide the listed functions"), HIDE));
  gtk_box_append (buttons, button_new (list, _ ("Show"), _ ("Show the listed functions"), SHOW));
  gtk_box_append (buttons, button_new (list, _ ("Only"), _ ("Show the listed functions and no others"), SHOW_ONLY));
  pp_name_list_add_tool (list, GTK_WIDGET (buttons));
  pp_name_list_add_tool (list, button_new (list, _ ("Show All"), NULL, SHOW_ALL));
  return GTK_WIDGET (list);
}

GtkWidget *
pp_group_legend_new (PpSession *session)
{
  static const Item items[] = {
    { N_ ("Hide This Group"), "legend.filter", HIDE },
    { N_ ("Show This Group"), "legend.filter", SHOW },
    { N_ ("Show This Group Only"), "legend.filter", SHOW_ONLY },
    { N_ ("Show All Groups Except This One"), "legend.filter", SHOW_ALL_EXCEPT },
    { N_ ("Show All Groups"), "legend.filter", SHOW_ALL },
    { NULL },
  };
  PpNameList *list = legend_new (session, PP_NAMES_GROUPS, 0, items);
  pp_name_list_add_tool (list, button_new (list, _ ("Show All Groups"), NULL, SHOW_ALL));
  return GTK_WIDGET (list);
}

static void
on_event_activated (PpNameList *list, guint event)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_pane_get_selection (list));
  pp_selection_set_option (selection, "event", pp_trial_get_event_name (selection->trial, event));
  pp_session_select (pp_pane_get_session (list), selection, "event_chart");
}

GtkWidget *
pp_event_legend_new (PpSession *session)
{
  PpNameList *list = pp_name_list_new (session, PP_NAMES_EVENTS, 0);
  g_signal_connect (list, "activated", G_CALLBACK (on_event_activated), NULL);
  return GTK_WIDGET (list);
}
