/* Menus, and where the focus goes around them. Most of these guard a mend of GTK's popovers. */
#include "app/drive.h"

static void
test_stale_menu (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  g_autoptr (PpTrial) second = pp_test_trial ("thread 0 0 0\nmain; 1 0 5 5\n");
  pp_test_click_mark (window, "work", GDK_BUTTON_SECONDARY, 1);
  pp_test_activate (window, "next-thread");
  g_assert_nonnull (pp_test_find_text (window, "Rename…"));
  pp_session_add_trial (pp_test_get_session (window), second);
  g_assert_null (pp_test_find_text (window, "Rename…"));
  pp_test_close_window (window);
}

static void
test_arrows_in_the_menu_bar (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_click_text (window, "Charts");
  pp_test_press (window, "Left");
  pp_wait_until (pp_test_find_text (window, "Function Legend") != NULL);
  g_assert_null (pp_test_find_text (window, "Speedup"));
  pp_test_press (window, "Escape");
  pp_test_choose (window, "Options", "Show Derived Panel", NULL);
  pp_wait_until (pp_test_find_text (window, "Apply") != NULL);
  pp_test_close_window (window);
}

static void
test_double_click_on_an_item (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_click (pp_test_find_text (window, "Overview"), GDK_BUTTON_SECONDARY, 1);
  pp_test_click (pp_test_find_text (window, "Pin Tab to Its Own Selection"), GDK_BUTTON_PRIMARY, 2);
  pp_test_click_mark (window, "work", GDK_BUTTON_PRIMARY, 1);
  g_assert_cmpstr (pp_test_get_function (window), ==, "work");
  pp_test_close_window (window);
}

static void
test_left_leaves_a_submenu (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_choose (window, "Windows", "Thread", NULL);
  pp_wait_until (pp_test_find_text (window, "Call Graph") != NULL);
  pp_test_point_at (pp_test_find_text (window, "Call Graph"), 5, 5);
  pp_test_press (window, "Left");
  g_assert_null (pp_test_find_text (window, "Call Graph"));
  g_assert_true (
      gtk_widget_is_ancestor (pp_test_find_text (window, "Thread"), gtk_window_get_focus (GTK_WINDOW (window))));
  pp_test_press (window, "Down Down Return");
  pp_wait_until (g_str_equal (pp_session_get_view (pp_test_get_session (window)), "heatmap"));
  pp_test_choose (window, "Windows", "Thread", "Call Graph", NULL);
  g_assert_null (pp_test_find_text (window, "Function Legend"));

  pp_test_choose (window, "Windows", "Thread", NULL);
  GtkWidget *menu = GTK_WIDGET (gtk_widget_get_native (pp_test_find_text (window, "Function Legend")));
  pp_test_click_at (menu, 3, 3, GDK_BUTTON_PRIMARY, 1);
  pp_test_press (window, "Left Escape");
  g_assert_null (pp_test_find_text (window, "Function Legend"));
  pp_test_close_window (window);
}

static void
test_menu_keeps_the_focus (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_click_text (window, "Options");
  GtkWidget *item = gtk_window_get_focus (GTK_WINDOW (window));
  GtkNative *menu = gtk_widget_get_native (item);
  g_assert_true (GTK_IS_POPOVER (menu));
  pp_test_activate (window, "view::routines");
  g_assert_true (gtk_window_get_focus (GTK_WINDOW (window)) == item);

  gtk_widget_set_sensitive (item, FALSE);
  pp_test_settle (window);
  g_assert_true (gtk_widget_get_native (gtk_window_get_focus (GTK_WINDOW (window))) == menu);
  pp_test_press (window, "Down Escape");
  pp_test_close_window (window);
}

static void
test_focus_comes_back (void)
{
  GtkWidget *window = pp_test_open_window (pp_test_data ("tiny"));
  pp_test_press (window, "ctrl+f");
  GtkWidget *search = gtk_window_get_focus (GTK_WINDOW (window));
  pp_test_point_at (pp_test_find_text (window, "Windows"), 5, 5);
  g_assert_true (gtk_widget_is_focus (search));
  pp_test_click_text (window, "Windows");
  pp_test_press (window, "Right Escape");
  g_assert_true (gtk_widget_is_focus (search));
  pp_test_choose (window, "Options", "Show Inspector", NULL);
  g_assert_true (gtk_widget_is_focus (search));
  pp_test_close_window (window);
}

int
main (int argc, char **argv)
{
  pp_test_init_window (&argc, &argv);
  g_test_add_func ("/menus/stale-menu", test_stale_menu);
  g_test_add_func ("/menus/arrows-in-the-menu-bar", test_arrows_in_the_menu_bar);
  g_test_add_func ("/menus/double-click-on-an-item", test_double_click_on_an_item);
  g_test_add_func ("/menus/left-leaves-a-submenu", test_left_leaves_a_submenu);
  g_test_add_func ("/menus/menu-keeps-the-focus", test_menu_keeps_the_focus);
  g_test_add_func ("/menus/focus-comes-back", test_focus_comes_back);
  return g_test_run ();
}
