#include "app/window/tabs.h"

#include "app/focus.h"
#include "app/panes/panes.h"
#include "app/toolkit.h"
#include "app/window/context-menu.h"

struct _PpTabs
{
  GtkBox parent_instance;
  PpSession *session;
  GtkNotebook *notebook;
  gboolean following; /* the notebook is being changed by us, not by the user */
};

typedef struct
{
  PpTabs *tabs;
  const char *name; /* interned */
  PpTrail *pinned;
  GtkWidget *page, *pin, *close;
} Tab;

static guint updated_signal;

G_DEFINE_TYPE (PpTabs, pp_tabs, GTK_TYPE_BOX)

static GtkWidget *
new_statistics_text (PpSession *session)
{
  GtkWidget *page = pp_view_page_new (session, pp_view_find ("routines", NULL));
  pp_view_page_set_as_table (PP_VIEW_PAGE (page), TRUE);
  return page;
}

/* The tabs that are not among pp_view_list(). */
static const struct
{
  const char *name, *title;
  GtkWidget *(*new_page) (PpSession *session);
} panes[] = {
  { "statistics-text", N_ ("Statistics Text"), new_statistics_text },
  { "function-legend", N_ ("Function Legend"), pp_function_legend_new },
  { "group-legend", N_ ("Group Legend"), pp_group_legend_new },
  { "event-legend", N_ ("User Event Legend"), pp_event_legend_new },
  { "source", N_ ("Source"), pp_source_pane_new },
};

static GtkWidget *
new_page (PpSession *session, const char *name, const char **title, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (panes); i++)
    if (g_str_equal (panes[i].name, name))
      {
        *title = _ (panes[i].title);
        return panes[i].new_page (session);
      }
  const PpView *view = pp_view_find (name, error);
  if (view == NULL)
    return NULL;
  *title = _ (view->title);
  return pp_view_page_new (session, view);
}

GPtrArray *
pp_tabs_dup_names (void)
{
  GPtrArray *names = g_ptr_array_new ();
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    g_ptr_array_add (names, (gpointer)(*view)->name);
  for (guint i = 0; i < G_N_ELEMENTS (panes); i++)
    g_ptr_array_add (names, (gpointer)panes[i].name);
  return names;
}

guint
pp_tabs_get_count (PpTabs *self)
{
  return gtk_notebook_get_n_pages (self->notebook);
}

static Tab *
get_tab (PpTabs *self, int index)
{
  GtkWidget *page = index >= 0 ? gtk_notebook_get_nth_page (self->notebook, index) : NULL;
  return page != NULL ? g_object_get_data (G_OBJECT (page), "tab") : NULL;
}

static Tab *
get_front (PpTabs *self)
{
  return get_tab (self, gtk_notebook_get_current_page (self->notebook));
}

static void
announce (PpTabs *self)
{
  for (guint i = 0; i < pp_tabs_get_count (self); i++)
    {
      Tab *tab = get_tab (self, (int)i);
      gtk_widget_set_visible (tab->pin, tab->pinned != NULL);
      gtk_widget_set_visible (tab->close, pp_tabs_get_count (self) > 1);
    }
  g_signal_emit (self, updated_signal, 0);
}

static void
tell_session (PpTabs *self)
{
  Tab *tab = get_front (self);
  if (self->following || tab == NULL)
    return;
  pp_session_use_history (self->session, tab->pinned);
  pp_session_show_view (self->session, tab->name);
  announce (self);
}

static void
remove_tab (Tab *tab)
{
  PpTabs *self = tab->tabs;
  PpTrail *pinned = tab->pinned;
  pp_focus_drop (tab->page);
  self->following = TRUE;
  gtk_notebook_remove_page (self->notebook, gtk_notebook_page_num (self->notebook, tab->page));
  self->following = FALSE;
  if (pinned != NULL)
    pp_session_unpin (self->session, pinned);
}

static void
close_tab (Tab *tab)
{
  PpTabs *self = tab->tabs;
  if (pp_tabs_get_count (self) == 1)
    return;
  remove_tab (tab);
  tell_session (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
bring_to_front (Tab *tab)
{
  gtk_notebook_set_current_page (tab->tabs->notebook, gtk_notebook_page_num (tab->tabs->notebook, tab->page));
}

static void
on_tab_pressed (Tab *tab, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);
  if (button != GDK_BUTTON_MIDDLE && button != GDK_BUTTON_SECONDARY)
    return;
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  if (button == GDK_BUTTON_MIDDLE)
    {
      close_tab (tab);
      return;
    }
  bring_to_front (tab);
  gtk_widget_translate_coordinates (gtk_widget_get_parent (tab->pin), GTK_WIDGET (tab->tabs), x, y, &x, &y);
  pp_context_menu_pop_up_named ("tab", GTK_WIDGET (tab->tabs), x, y);
}

static GtkWidget *
new_tab_label (Tab *tab, const char *title)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  tab->pin = g_object_new (GTK_TYPE_IMAGE, "icon-name", "view-pin-symbolic", "tooltip-text",
                           _ ("This tab has a selection of its own"), NULL);
  tab->close = pp_icon_button_new ("window-close-symbolic", _ ("Close Tab"), NULL);
  gtk_box_append (GTK_BOX (box), tab->pin);
  gtk_box_append (GTK_BOX (box), gtk_label_new (title));
  gtk_box_append (GTK_BOX (box), tab->close);
  g_signal_connect_swapped (tab->close, "clicked", G_CALLBACK (close_tab), tab);

  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_tab_pressed), tab);
  gtk_widget_add_controller (box, click);
  return box;
}

static Tab *
add_tab (PpTabs *self, const char *name, GError **error)
{
  const char *title;
  GtkWidget *page = new_page (self->session, name, &title, error);
  if (page == NULL)
    return NULL;
  Tab *tab = g_new (Tab, 1);
  *tab = (Tab){ self, g_intern_string (name), NULL, page };
  g_object_set_data_full (G_OBJECT (page), "tab", tab, g_free);
  if (PP_IS_VIEW_PAGE (page))
    g_signal_connect_object (page, "updated", G_CALLBACK (announce), self, G_CONNECT_SWAPPED);
  /* GTK 4.8 never frees a label that comes with its page. */
  gtk_notebook_append_page (self->notebook, page, NULL);
  gtk_notebook_set_tab_label (self->notebook, page, new_tab_label (tab, title));
  gtk_notebook_set_tab_reorderable (self->notebook, page, TRUE);
  return tab;
}

static Tab *
find_tab (PpTabs *self, const char *name, const PpTrail *pinned)
{
  for (guint i = 0; i < pp_tabs_get_count (self); i++)
    {
      Tab *tab = get_tab (self, (int)i);
      if (tab->pinned == pinned && g_str_equal (tab->name, name))
        return tab;
    }
  return NULL;
}

static void
on_show_view (PpTabs *self, const char *name)
{
  g_autoptr (GError) error = NULL;
  Tab *tab = find_tab (self, name, pp_session_get_pinned (self->session));
  const Tab *before = get_front (self);
  self->following = TRUE;
  if (tab == NULL)
    tab = add_tab (self, name, &error);
  if (tab != NULL)
    bring_to_front (tab);
  else if (error != NULL)
    pp_session_notify (self->session, error->message);
  self->following = FALSE;
  if (tab != NULL && tab != before)
    gtk_widget_grab_focus (GTK_WIDGET (self));
  announce (self);
}

static void
on_trials_changed (PpTabs *self)
{
  while (pp_session_get_trials (self->session)->len == 0 && pp_tabs_get_count (self) > 0)
    remove_tab (get_tab (self, 0));
}

PpViewPage *
pp_tabs_get_view_page (PpTabs *self)
{
  Tab *tab = get_front (self);
  return tab != NULL && PP_IS_VIEW_PAGE (tab->page) ? PP_VIEW_PAGE (tab->page) : NULL;
}

void
pp_tabs_set_pinned (PpTabs *self, gboolean pinned)
{
  Tab *tab = get_front (self);
  if (pinned == (tab->pinned != NULL))
    return;
  if (pinned)
    tab->pinned = pp_session_pin (self->session);
  else
    {
      Tab *twin = find_tab (self, tab->name, NULL);
      if (twin != NULL)
        remove_tab (twin);
      pp_session_unpin (self->session, g_steal_pointer (&tab->pinned));
    }
  tell_session (self);
}

void
pp_tabs_close (PpTabs *self)
{
  close_tab (get_front (self));
}

void
pp_tabs_close_others (PpTabs *self)
{
  const Tab *front = get_front (self);
  while (pp_tabs_get_count (self) > 1)
    remove_tab (get_tab (self, get_tab (self, 0) == front ? 1 : 0));
  tell_session (self);
}

void
pp_tabs_step (PpTabs *self, int offset)
{
  int count = (int)pp_tabs_get_count (self);
  gtk_notebook_set_current_page (self->notebook,
                                 (gtk_notebook_get_current_page (self->notebook) + offset + count) % count);
}

static GtkWidget *
new_buttons (void)
{
  static const char *const toggles[][3] = {
    { "view-list-symbolic", N_ ("Show as Table"), "win.as-table" },
    { "view-pin-symbolic", N_ ("Pin Tab to Its Own Selection"), "win.pin" },
  };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  for (guint i = 0; i < G_N_ELEMENTS (toggles); i++)
    {
      GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", toggles[i][0], "tooltip-text",
                                        _ (toggles[i][1]), "action-name", toggles[i][2], "has-frame", FALSE, "valign",
                                        GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);
      pp_widget_set_accessible_name (button, _ (toggles[i][1]));
      gtk_box_append (GTK_BOX (box), button);
    }
  return box;
}

static gboolean
pp_tabs_grab_focus (GtkWidget *widget)
{
  const Tab *tab = get_front (PP_TABS (widget));
  return tab != NULL && gtk_widget_grab_focus (tab->page);
}

static void
pp_tabs_dispose (GObject *object)
{
  PpTabs *self = PP_TABS (object);
  self->following = TRUE;
  g_clear_object (&self->session);
  G_OBJECT_CLASS (pp_tabs_parent_class)->dispose (object);
}

static void
pp_tabs_class_init (PpTabsClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pp_tabs_dispose;
  GTK_WIDGET_CLASS (class)->grab_focus = pp_tabs_grab_focus;
  updated_signal = g_signal_new ("updated", PP_TYPE_TABS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pp_tabs_init (PpTabs *self)
{
  self->notebook = g_object_new (GTK_TYPE_NOTEBOOK, "scrollable", TRUE, "show-border", FALSE, "hexpand", TRUE, NULL);
  gtk_notebook_set_action_widget (self->notebook, new_buttons (), GTK_PACK_END);
  gtk_widget_add_css_class (GTK_WIDGET (self->notebook), "tabs");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->notebook));
  g_signal_connect_object (self->notebook, "switch-page", G_CALLBACK (tell_session), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

GtkWidget *
pp_tabs_new (PpSession *session)
{
  PpTabs *self = g_object_new (PP_TYPE_TABS, NULL);
  self->session = g_object_ref (session);
  g_signal_connect_object (session, "show-view", G_CALLBACK (on_show_view), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "trials-changed", G_CALLBACK (on_trials_changed), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
