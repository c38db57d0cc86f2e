#include "app/popovers.h"

#include "app/focus.h"

/* The second click of a double click on an item can still reach its closed menu. GTK gives it to whatever lies at
 * those coordinates in the window, which then gets the next click too. */

static void
listen_only_while_open (GtkWidget *popover)
{
  gboolean deaf = !gtk_widget_get_mapped (popover);
  GObject *surface = G_OBJECT (gtk_native_get_surface (GTK_NATIVE (popover)));
  if (deaf == (g_object_get_data (surface, "deaf") != NULL))
    return;
  g_object_set_data (surface, "deaf", GINT_TO_POINTER (deaf));
  (deaf ? g_signal_handlers_block_matched
        : g_signal_handlers_unblock_matched) (surface, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA,
                                              g_signal_lookup ("event", GDK_TYPE_SURFACE), 0, NULL, NULL, popover);
}

/* When an arrow key goes to the next menu of a bar, X reports the pointer as entering the title of the last one. That
 * opens again, and so on without end. */

static void
let_titles_feel_pointer (GtkWidget *bar, gboolean feel)
{
  for (GtkWidget *title = gtk_widget_get_first_child (bar); title != NULL; title = gtk_widget_get_next_sibling (title))
    gtk_widget_set_can_target (title, feel);
}

/* When one menu gives way to the next, that one is open by now. */
static gboolean
restore_titles_if_closed (gpointer bar)
{
  for (GtkWidget *title = gtk_widget_get_first_child (bar); title != NULL; title = gtk_widget_get_next_sibling (title))
    if (gtk_widget_get_visible (gtk_widget_get_last_child (title)))
      return G_SOURCE_REMOVE;
  let_titles_feel_pointer (bar, TRUE);
  return G_SOURCE_REMOVE;
}

/* Left goes back to the item of a submenu. GTK would close the item's menu as well, and has forgotten the item if the
 * pointer has left it. */

static gboolean
close_with_submenus (gpointer menu)
{
  gtk_popover_set_cascade_popdown (menu, TRUE);
  return G_SOURCE_REMOVE;
}

/* The focus passing through an item reminds GTK of it. */
static void
remind_of (GtkWidget *item)
{
  GtkRoot *window = gtk_widget_get_root (item);
  GtkWidget *focus = gtk_root_get_focus (window);
  gtk_root_set_focus (window, NULL);
  gtk_root_set_focus (window, item);
  gtk_root_set_focus (window, focus);
}

static void
keep_open (GtkPopover *menu)
{
  gtk_popover_set_cascade_popdown (menu, FALSE);
  g_idle_add_full (G_PRIORITY_HIGH, close_with_submenus, g_object_ref (menu), g_object_unref);
}

/* Returns whether @menu is a submenu. It may also have one that a click has closed, which GTK still takes for open. */
static gboolean
prepare_for_left (GtkWidget *menu)
{
  GtkWidget *item = gtk_widget_get_parent (menu);
  GtkNative *parent = gtk_widget_get_native (item);
  gboolean is_submenu = GTK_IS_POPOVER_MENU (parent);
  remind_of (is_submenu ? item : menu);
  keep_open (GTK_POPOVER (menu));
  if (is_submenu)
    keep_open (GTK_POPOVER (parent));
  return is_submenu;
}

/* When a popover opens while a button is held, as on a right click in any entry, GTK releases a widget that was never
 * pressed. It keeps that widget's count at zero and nothing goes wrong, but it warns, and only GTK can know better. */

static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer unused)
{
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE") && fields[i].length < 0
        && g_str_has_prefix (fields[i].value, "Broken accounting of active state"))
      return G_LOG_WRITER_HANDLED;
  return g_log_writer_default (level, fields, n_fields, NULL);
}

/* Every popover */

static gboolean
on_key_pressed (GtkWidget *popover, guint key)
{
  GtkWidget *bar = gtk_widget_get_ancestor (popover, GTK_TYPE_POPOVER_MENU_BAR);
  gboolean left = key == GDK_KEY_Left || key == GDK_KEY_KP_Left;
  if (left && GTK_IS_POPOVER_MENU (popover) && prepare_for_left (popover))
    return FALSE;
  if (bar != NULL && (left || key == GDK_KEY_Right || key == GDK_KEY_KP_Right))
    let_titles_feel_pointer (bar, FALSE);
  return FALSE;
}

/* This comes before the chosen item is activated, which is then free to move the focus on. */
static void
on_closed (GtkWidget *popover)
{
  GtkWidget *bar = gtk_widget_get_ancestor (popover, GTK_TYPE_POPOVER_MENU_BAR);
  if (bar != NULL)
    g_idle_add_full (G_PRIORITY_DEFAULT, restore_titles_if_closed, g_object_ref (bar), g_object_unref);
  pp_focus_give_back (popover);
}

static void
mend (GtkWidget *popover)
{
  GtkEventController *keys = g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), popover);
  gtk_widget_add_controller (popover, keys);
  g_signal_connect (popover, "closed", G_CALLBACK (on_closed), NULL);
  g_signal_connect (popover, "map", G_CALLBACK (listen_only_while_open), NULL);
  g_signal_connect (popover, "unmap", G_CALLBACK (listen_only_while_open), NULL);
}

static gboolean
on_any_realize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GtkWidget *widget = g_value_get_object (&values[0]);
  if (GTK_IS_POPOVER (widget) && g_object_replace_data (G_OBJECT (widget), "mended", NULL, widget, NULL, NULL))
    mend (widget);
  /* A title would take the focus whenever the pointer passes over it. */
  if (GTK_IS_POPOVER_MENU_BAR (gtk_widget_get_parent (widget)))
    gtk_widget_set_focusable (widget, FALSE);
  return TRUE;
}

void
pp_popovers_mend (void)
{
  g_log_set_writer_func (write_log, NULL, NULL);
  g_autoptr (GTypeClass) class = g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, on_any_realize, NULL, NULL);
}
