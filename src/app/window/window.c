#include "app/window/window-private.h"

#include "app/focus.h"
#include "app/panes/settings/settings.h"
#include "app/toolkit.h"
#include "app/window/banner.h"
#include "app/window/start-page.h"
#include "model/text.h"

#define MOUSE_BUTTON_BACK 8
#define MOUSE_BUTTON_FORWARD 9

static GList *windows;

G_DEFINE_TYPE (PpWindow, pp_window, GTK_TYPE_WINDOW)

/* Following the session */

static void
move_library (PpWindow *self, GtkWidget *box, GtkWidget *after)
{
  GtkWidget *library = GTK_WIDGET (self->library);
  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (library)), library);
  gtk_box_insert_child_after (GTK_BOX (box), library, after);
}

static void
show_start_page_or_work (PpWindow *self)
{
  gboolean has_trial = pp_session_get_selection (self->session) != NULL;
  gboolean wanted = !has_trial && !pp_opener_is_busy (self->opener);
  if (wanted && self->start_page == NULL)
    {
      GtkWidget *page = pp_start_page_new ();
      gtk_widget_set_hexpand (page, TRUE);
      self->start_page = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
      gtk_widget_add_css_class (self->start_page, "start");
      gtk_box_append (GTK_BOX (self->start_page), page);
      move_library (self, self->start_page, NULL);
      gtk_box_append (self->column, self->start_page);
    }
  else if (has_trial && self->start_page != NULL)
    {
      move_library (self, GTK_WIDGET (self->sidebar), gtk_widget_get_last_child (GTK_WIDGET (self->sidebar)));
      gtk_box_remove (self->column, g_steal_pointer (&self->start_page));
    }
  gtk_widget_set_visible (GTK_WIDGET (self->work), has_trial);
}

/* Their items stand for indices, which in another trial name something else. */
static void
close_stale_menus (PpWindow *self, const PpTrial *trial)
{
  if (trial != self->trial)
    pp_window_close_popovers (GTK_WINDOW (self));
  self->trial = trial;
}

static void
update (PpWindow *self)
{
  if (self->session == NULL)
    return;
  const PpSelection *selection = pp_session_get_selection (self->session);
  PpViewPage *page = pp_tabs_get_view_page (self->tabs);
  g_autofree char *name = selection != NULL ? pp_text_dup_printable (pp_trial_get_name (selection->whole)) : NULL;
  g_autofree char *title = name != NULL ? g_strdup_printf ("%s — ParaProf", name) : g_strdup ("ParaProf");
  if (!g_str_equal (title, gtk_window_get_title (GTK_WINDOW (self))))
    gtk_window_set_title (GTK_WINDOW (self), title);
  close_stale_menus (self, selection != NULL ? selection->trial : NULL);
  pp_selection_bar_set_view (self->bar, page != NULL ? pp_view_page_get_view (page) : NULL);
  show_start_page_or_work (self);
  pp_window_update_actions (self);
}

static void
on_news (PpWindow *self, const char *text)
{
  pp_banner_show (self->banner, PP_BANNER_NEWS, text, NULL);
}

/* Input that goes to the window as a whole */

static gboolean
on_drop (PpWindow *self, const GValue *value)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (GSList *file = g_value_get_boxed (value); file != NULL; file = file->next)
    if (g_file_peek_path (file->data) != NULL)
      g_strv_builder_add (builder, g_file_peek_path (file->data));
  g_auto (GStrv) paths = g_strv_builder_end (builder);
  if (paths[0] != NULL)
    pp_opener_open (self->opener, (const char *const *)paths);
  return paths[0] != NULL;
}

static void
on_side_button (PpWindow *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  gboolean back = gtk_gesture_single_get_button (gesture) == MOUSE_BUTTON_BACK;
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  g_action_activate (g_action_map_lookup_action (self->actions, back ? "back" : "forward"), NULL);
}

static void
accept_input (PpWindow *self)
{
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->column), GTK_EVENT_CONTROLLER (drop));
  for (int button = MOUSE_BUTTON_BACK; button <= MOUSE_BUTTON_FORWARD; button++)
    {
      GtkEventController *click
          = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", button, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
      g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_side_button), self);
      gtk_widget_add_controller (GTK_WIDGET (self), click);
    }
}

/* The layout, from one start to the next */

static const struct
{
  const char *name;
  gboolean at_first;
} panels[] = { { "sidebar", TRUE }, { "inspector", TRUE }, { "derived-panel", FALSE } };

static void
restore_layout (PpWindow *self)
{
  PpSettings *settings = pp_settings_get_default ();
  gtk_window_set_default_size (GTK_WINDOW (self), pp_settings_get_int (settings, "window", "width", 1280),
                               pp_settings_get_int (settings, "window", "height", 800));
  if (pp_settings_get_boolean (settings, "window", "maximized", FALSE))
    gtk_window_maximize (GTK_WINDOW (self));
  gtk_paned_set_position (self->left, pp_settings_get_int (settings, "window", "sidebar-width", 190));
  for (guint i = 0; i < G_N_ELEMENTS (panels); i++)
    pp_window_set_toggle (self, panels[i].name,
                          pp_settings_get_boolean (settings, "window", panels[i].name, panels[i].at_first));
}

static void
store_layout (PpWindow *self)
{
  PpSettings *settings = pp_settings_get_default ();
  int width, height;
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  pp_settings_set_int (settings, "window", "width", width);
  pp_settings_set_int (settings, "window", "height", height);
  pp_settings_set_boolean (settings, "window", "maximized", gtk_window_is_maximized (GTK_WINDOW (self)));
  pp_settings_set_int (settings, "window", "sidebar-width", gtk_paned_get_position (self->left));
  for (guint i = 0; i < G_N_ELEMENTS (panels); i++)
    {
      g_autoptr (GVariant) state = g_action_group_get_action_state (G_ACTION_GROUP (self->actions), panels[i].name);
      pp_settings_set_boolean (settings, "window", panels[i].name, g_variant_get_boolean (state));
    }
}

static gboolean
pp_window_close_request (GtkWindow *window)
{
  if (!PP_WINDOW (window)->is_secondary)
    store_layout (PP_WINDOW (window));
  return GTK_WINDOW_CLASS (pp_window_parent_class)->close_request (window);
}

/* The window */

static gboolean
pp_window_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PP_WINDOW (widget)->tabs));
}

static void
pp_window_dispose (GObject *object)
{
  PpWindow *self = PP_WINDOW (object);
  g_clear_object (&self->session);
  g_clear_object (&self->actions);
  g_clear_object (&self->library);
  G_OBJECT_CLASS (pp_window_parent_class)->dispose (object);
}

static void
pp_window_unrealize (GtkWidget *widget)
{
  windows = g_list_remove (windows, widget);
  GTK_WIDGET_CLASS (pp_window_parent_class)->unrealize (widget);
}

static void
pp_window_class_init (PpWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  G_OBJECT_CLASS (class)->dispose = pp_window_dispose;
  widget_class->grab_focus = pp_window_grab_focus;
  widget_class->unrealize = pp_window_unrealize;
  GTK_WINDOW_CLASS (class)->close_request = pp_window_close_request;
  gtk_widget_class_set_template_from_resource (widget_class, PP_RESOURCE ("window.ui"));
  gtk_widget_class_bind_template_child (widget_class, PpWindow, column);
  gtk_widget_class_bind_template_child (widget_class, PpWindow, work);
  gtk_widget_class_bind_template_child (widget_class, PpWindow, left);
  gtk_widget_class_bind_template_child (widget_class, PpWindow, right);
  gtk_widget_class_bind_template_child (widget_class, PpWindow, menu_bar);
}

static void
pp_window_init (PpWindow *self)
{
  windows = g_list_prepend (windows, self);
  gtk_widget_init_template (GTK_WIDGET (self));
  self->session = pp_session_new ();
  self->banner = pp_banner_new ();
  self->opener = PP_OPENER (pp_opener_new (self->session, self->banner));
  gtk_box_insert_child_after (self->column, self->banner, GTK_WIDGET (self->menu_bar));
  gtk_box_insert_child_after (self->column, GTK_WIDGET (self->opener), self->banner);
}

static void
build (PpWindow *self)
{
  self->bar = PP_SELECTION_BAR (pp_selection_bar_new (self->session));
  self->sidebar = PP_SIDEBAR (pp_sidebar_new (self->session));
  self->library = g_object_ref_sink (pp_library_panel_new (self->session));
  gtk_box_append (GTK_BOX (self->sidebar), GTK_WIDGET (self->library));
  self->tabs = PP_TABS (pp_tabs_new (self->session));
  gtk_box_prepend (self->work, GTK_WIDGET (self->bar));
  gtk_paned_set_start_child (self->left, GTK_WIDGET (self->sidebar));
  gtk_paned_set_start_child (self->right, GTK_WIDGET (self->tabs));
  pp_window_install_actions (self);
  accept_input (self);

  g_signal_connect_object (self->session, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "notify-user", G_CALLBACK (on_news), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->tabs, "updated", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  /* A user who uploaded in a terminal comes back to the window. */
  g_signal_connect_object (self, "notify::is-active", G_CALLBACK (pp_library_panel_refresh), self->library,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->opener, "idle", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  pp_window_update_actions (self);
}

PpWindow *
pp_window_new (const PpLaunch *launch)
{
  PpWindow *self = g_object_new (PP_TYPE_WINDOW, NULL);
  /* The run is read while the widgets are made. */
  pp_opener_launch (self->opener, launch);
  build (self);
  restore_layout (self);
  pp_window_set_toggle (self, "monitor", launch->monitor);
  return self;
}

PpWindow *
pp_window_new_beside (PpWindow *self)
{
  PpWindow *other = g_object_new (PP_TYPE_WINDOW, "default-width", 900, "default-height", 640, NULL);
  const PpSelection *selection = pp_session_get_selection (self->session);
  const GPtrArray *trials = pp_session_get_trials (self->session);
  const char *view = pp_session_get_view (self->session);
  other->is_secondary = TRUE;
  build (other);
  pp_window_set_toggle (other, "sidebar", FALSE);
  for (guint i = 0; i < trials->len; i++)
    {
      g_autoptr (PpSelection) start = pp_selection_new (trials->pdata[i]);
      pp_session_add_selection (other->session, start->whole == selection->whole ? selection : start, view);
    }
  pp_opener_copy_origins (other->opener, self->opener);
  pp_session_select (other->session, selection, view);
  return other;
}

PpSession *
pp_window_get_session (PpWindow *self)
{
  return self->session;
}

PpCanvas *
pp_window_get_canvas (PpWindow *self)
{
  PpViewPage *page = pp_tabs_get_view_page (self->tabs);
  return page != NULL ? pp_view_page_get_canvas (page) : NULL;
}

PpTablePane *
pp_window_get_table (PpWindow *self)
{
  PpViewPage *page = pp_tabs_get_view_page (self->tabs);
  return page != NULL ? pp_view_page_get_table (page) : NULL;
}

char *
pp_window_dup_file_name (PpWindow *self, const char *suffix)
{
  g_autofree char *name = pp_text_dup_printable (pp_trial_get_name (pp_session_get_selection (self->session)->whole));
  char *dot = strrchr (name, '.');
  if (dot != NULL && dot != name)
    *dot = '\0';
  return g_strconcat (g_strdelimit (name, "/", '-'), suffix, NULL);
}

gboolean
pp_windows_exist (void)
{
  return windows != NULL;
}

void
pp_windows_close_all (void)
{
  g_autoptr (GList) all = g_list_copy (windows);
  for (GList *window = all; window != NULL; window = window->next)
    gtk_window_close (window->data);
}
