/* Turns the tables of actions into the window's action group, menu bar and shortcuts. */
#include "app/window/window-private.h"

#include "app/bar/choices.h"
#include "app/menu.h"
#include "app/toolkit.h"
#include "app/window/opening/recent.h"

static const PpAction *const tables[] = { pp_file_actions, pp_chart_actions, pp_view_actions, pp_compare_actions };

/* The shortcuts that no menu item shows. */
static const char *const further_shortcuts[][2] = {
  { "<Alt>Left", "win.back" },
  { "<Alt>Right", "win.forward" },
  { "<Alt>Up", "win.previous-thread" },
  { "<Alt>Down", "win.next-thread" },
  { "<Control>Page_Up", "win.previous-tab" },
  { "<Control>Page_Down", "win.next-tab" },
  { "<Control>equal", "win.zoom-in" },
  { "F5", "win.reload" },
};

static gboolean
is_met (PpWindow *self, PpNeeds needs)
{
  const PpSelection *selection = pp_session_get_selection (self->session);
  PpViewPage *page = pp_tabs_get_view_page (self->tabs);
  const PpView *view = page != NULL ? pp_view_page_get_view (page) : NULL;
  gboolean has_chart = pp_window_get_canvas (self) != NULL, has_table = pp_window_get_table (self) != NULL;
  if (selection == NULL)
    return needs == PP_NEEDS_NOTHING;
  switch (needs)
    {
    case PP_NEEDS_FILES:
      return pp_opener_can_reload (self->opener, selection->whole);
    case PP_NEEDS_PAST:
      return pp_session_can_go (self->session, -1);
    case PP_NEEDS_FUTURE:
      return pp_session_can_go (self->session, 1);
    case PP_NEEDS_OTHER_TABS:
      return pp_tabs_get_count (self->tabs) > 1;
    case PP_NEEDS_CONTENT:
      return has_chart || has_table;
    case PP_NEEDS_CHART:
      return has_chart;
    case PP_NEEDS_TABLE:
      return has_table;
    case PP_NEEDS_BOTH_FORMS:
      return view != NULL && view->prepare != NULL && view->tabulate != NULL;
    case PP_NEEDS_ZOOM:
      return view != NULL && has_chart && view->max_zoom > 1;
    case PP_NEEDS_SEARCH:
      return view != NULL && (view->uses & PP_USES_SEARCH) != 0;
    default:
      return TRUE;
    }
}

static GSimpleAction *
look_up (PpWindow *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name));
}

void
pp_window_update_actions (PpWindow *self)
{
  PpViewPage *page = pp_tabs_get_view_page (self->tabs);
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const PpAction *action = tables[i]; action->name != NULL; action++)
      g_simple_action_set_enabled (look_up (self, action->name), is_met (self, action->needs));
  g_simple_action_set_state (look_up (self, "pin"),
                             g_variant_new_boolean (pp_session_get_pinned (self->session) != NULL));
  g_simple_action_set_state (look_up (self, "as-table"),
                             g_variant_new_boolean (page != NULL && pp_view_page_get_as_table (page)));
}

void
pp_window_set_toggle (PpWindow *self, const char *name, gboolean on)
{
  g_action_change_state (G_ACTION (look_up (self, name)), g_variant_new_boolean (on));
}

static void
add_action (PpWindow *self, const PpAction *about)
{
  g_autoptr (GSimpleAction) action
      = about->is_toggle ? g_simple_action_new_stateful (about->name, NULL, g_variant_new_boolean (FALSE))
                         : g_simple_action_new (about->name, (const GVariantType *)about->parameter);
  if (about->is_toggle)
    g_signal_connect (action, "change-state", G_CALLBACK (g_simple_action_set_state), NULL);
  g_signal_connect_object (action, about->is_toggle ? "change-state" : "activate", about->run, self, G_CONNECT_SWAPPED);
  g_action_map_add_action (self->actions, G_ACTION (action));
}

static void
add_shortcut (GtkShortcutController *shortcuts, const char *keys, const char *action, GVariant *target)
{
  GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys), gtk_named_action_new (action));
  gtk_shortcut_set_arguments (shortcut, target);
  gtk_shortcut_controller_add_shortcut (shortcuts, shortcut);
}

/* Makes the shortcuts that @menu shows, and notes in @views those that it leads to. */
static void
read_menu (GMenuModel *menu, GtkShortcutController *shortcuts, GHashTable *views)
{
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autofree char *action = NULL, *keys = NULL;
      g_autoptr (GVariant) target = g_menu_model_get_item_attribute_value (menu, i, G_MENU_ATTRIBUTE_TARGET, NULL);
      g_menu_model_get_item_attribute (menu, i, G_MENU_ATTRIBUTE_ACTION, "s", &action);
      if (g_menu_model_get_item_attribute (menu, i, "accel", "s", &keys))
        add_shortcut (shortcuts, keys, action, target);
      if (g_strcmp0 (action, "win.view") == 0)
        g_hash_table_add (views, g_variant_dup_string (target, NULL));

      g_autoptr (GMenuLinkIter) links = g_menu_model_iterate_item_links (menu, i);
      while (g_menu_link_iter_next (links))
        {
          g_autoptr (GMenuModel) linked = g_menu_link_iter_get_value (links);
          read_menu (linked, shortcuts, views);
        }
    }
}

/* A view that menu-bar.ui does not place still gets an item. */
static void
add_other_views (GMenu *section, GHashTable *placed)
{
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    if (!g_hash_table_contains (placed, (*view)->name))
      pp_menu_append_text (section, _ ((*view)->title), "win.view", g_variant_new_string ((*view)->name));
}

void
pp_window_install_actions (PpWindow *self)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (PP_RESOURCE ("menu-bar.ui"));
  GMenuModel *menu = G_MENU_MODEL (gtk_builder_get_object (builder, "bar"));
  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const PpAction *action = tables[i]; action->name != NULL; action++)
      add_action (self, action);
  pp_choices_install (self->session, self->actions, G_MENU (gtk_builder_get_object (builder, "choices")));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "win", G_ACTION_GROUP (self->actions));

  GtkShortcutController *shortcuts = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());
  g_autoptr (GHashTable) placed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  read_menu (menu, shortcuts, placed);
  for (guint i = 0; i < G_N_ELEMENTS (further_shortcuts); i++)
    add_shortcut (shortcuts, further_shortcuts[i][0], further_shortcuts[i][1], NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (shortcuts));

  add_other_views (G_MENU (gtk_builder_get_object (builder, "more-views")), placed);
  g_menu_append_section (G_MENU (gtk_builder_get_object (builder, "recent")), NULL, pp_recent_get_menu ());
  gtk_popover_menu_bar_set_menu_model (self->menu_bar, menu);
}
