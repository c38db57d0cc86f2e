/* The legends, the derived panel and the dialogs, with a real pointer and keyboard. */
#include "app/panes/legend/function-picker.h"
#include "app/panes/settings/preferences.h"
#include "model/calls/phases.h"
#include "stage.h"
#include "views/palette.h"

static gboolean
is_shown (const Stage *stage, const char *name)
{
  const PpSelection *selection = stage_get_selection (stage);
  g_autofree guint8 *mask = pp_filter_dup_mask (selection->filter, selection->trial);
  return mask[pp_test_function (selection->trial, name)];
}

static void
search_for (GtkWidget *root, const char *text)
{
  gtk_editable_set_text (pp_test_find_type (root, GTK_TYPE_SEARCH_ENTRY), text);
  pp_test_settle (root);
}

static void
test_function_legend (void)
{
  g_autoptr (Stage) stage = stage_new (pp_function_legend_new);
  stage_click_cell (stage->pane, "io", GDK_BUTTON_SECONDARY, 1);
  pp_test_click_text (stage->pane, "Hide This Function");
  pp_wait_until (!is_shown (stage, "io"));

  search_for (stage->pane, "barrier(");
  g_assert_null (pp_test_find_text (stage->pane, "solve"));
  pp_test_click_text (stage->pane, "Only");
  pp_wait_until (!is_shown (stage, "solve"));
  g_assert_true (is_shown (stage, "MPI_Barrier()"));

  pp_test_click_text (stage->pane, "Case");
  pp_wait_until (pp_test_find_text (stage->pane, "MPI_Barrier()") == NULL);
  pp_test_click_text (stage->pane, "Regex");
  search_for (stage->pane, "^(io|solve)");
  pp_wait_until (pp_test_find_text (stage->pane, "solve") != NULL);
  pp_test_click_text (stage->pane, "Show");
  pp_wait_until (is_shown (stage, "io") && is_shown (stage, "solve") && !is_shown (stage, "main"));
}

static void
test_legend_keys (void)
{
  g_autoptr (Stage) stage = stage_new (pp_function_legend_new);
  stage_select_function (stage, "io");
  gtk_widget_grab_focus (stage->pane);
  pp_test_press (stage->pane, "Down");
  pp_test_press (stage->pane, "space");
  pp_wait_until (!is_shown (stage, "io"));
  pp_test_settle (stage->window);
  pp_test_press (stage->pane, "space");
  pp_wait_until (stage_get_selection (stage)->filter == NULL);
  pp_test_press (stage->pane, "Tab");
  pp_wait_until (GTK_IS_EDITABLE (gtk_window_get_focus (GTK_WINDOW (stage->window))));
}

static void
test_group_legend (void)
{
  g_autoptr (Stage) stage = stage_new (pp_group_legend_new);
  stage_click_cell (stage->pane, "MPI", GDK_BUTTON_SECONDARY, 1);
  pp_test_click_text (stage->pane, "Show This Group Only");
  pp_wait_until (is_shown (stage, "MPI_Barrier()") && !is_shown (stage, "io"));

  pp_test_settle (stage->window);
  pp_test_click (gtk_widget_get_prev_sibling (pp_test_find_text (stage->pane, "TAU_IO")), GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (is_shown (stage, "io") && !is_shown (stage, "solve"));
}

static GtkWidget *
picker_new (PpSession *session)
{
  return g_object_new (GTK_TYPE_FRAME, "child", pp_function_picker_new (session, "All"), "valign", GTK_ALIGN_START,
                       NULL);
}

static void
test_picker (void)
{
  g_autoptr (Stage) stage = stage_new (picker_new);
  g_autoptr (GString) picked = g_string_new (NULL);
  g_signal_connect_swapped (gtk_frame_get_child (GTK_FRAME (stage->pane)), "picked", G_CALLBACK (g_string_assign),
                            picked);
  pp_test_click_text (stage->pane, "All");
  stage_click_cell (stage->pane, "solve", GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (g_str_equal (picked->str, "solve [{app.c} {4,1}-{6,1}]"));

  /* Enter may come before the search has an answer. */
  pp_test_click_text (stage->pane, "solve");
  pp_wait_until (pp_test_find_text (stage->pane, "io") != NULL);
  GtkEditable *search = pp_test_find_type (stage->pane, GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text (search, "barr");
  g_signal_emit_by_name (search, "activate");
  pp_wait_until (g_str_equal (picked->str, "MPI_Barrier()"));
}

static const char *
get_metric (const Stage *stage)
{
  return pp_trial_get_metric (stage_get_selection (stage)->trial, stage_get_selection (stage)->measure.metric)->name;
}

static void
test_derived_panel (void)
{
  g_autoptr (Stage) stage = stage_new (pp_derived_panel_new);
  GtkEditable *field = pp_test_find_type (stage->pane, GTK_TYPE_ENTRY);
  g_assert_cmpstr (gtk_editable_get_text (field), ==, "PAPI_FP_INS / TIME");
  pp_test_click_text (stage->pane, "Apply");
  pp_wait_until (g_str_equal (get_metric (stage), "MFLOP/s"));
  g_assert_cmpstr (pp_session_get_view (stage->session), ==, "routines");

  gtk_editable_set_text (field, "half = TIME / TYME");
  g_autofree char *marks = pango_attr_list_to_string (gtk_entry_get_attributes (GTK_ENTRY (field)));
  pp_assert_contains (marks, "14 18 underline error");
  g_assert_false (gtk_widget_is_sensitive (pp_test_find_text (stage->pane, "Apply")));

  gtk_editable_set_text (field, "half = TIME / 2");
  pp_test_click_text (stage->pane, "Apply");
  pp_wait_until (g_str_equal (get_metric (stage), "half"));

  g_autoptr (PpTrial) other = pp_test_trial ("thread 0 0 0\nmain; 1 0 5 5\n");
  pp_session_add_trial (stage->session, other);
  pp_test_click_text (stage->pane, "half = TIME / 2");
  pp_wait_until (g_str_equal (get_metric (stage), "half"));
}

static GtkWidget *
open_dialog (Stage *stage, GtkWindow *(*show) (PpSession *session, GtkWidget *parent))
{
  GtkWidget *dialog = GTK_WIDGET (show (stage->session, stage->pane));
  pp_test_settle (dialog);
  return dialog;
}

static void
test_group_changer (void)
{
  g_autoptr (Stage) stage = stage_new (pp_group_legend_new);
  GtkWidget *dialog = open_dialog (stage, pp_group_changer_show);
  search_for (dialog, "app.c");
  gtk_editable_set_text (pp_test_find_type (dialog, GTK_TYPE_ENTRY), "MINE");
  gtk_dialog_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
  pp_wait_until (pp_test_find_text (stage->pane, "MINE") != NULL);
  g_assert_nonnull (pp_test_find_text (stage->pane, "2 functions"));
}

static void
test_escape_in_search (void)
{
  g_autoptr (Stage) stage = stage_new (pp_group_legend_new);
  g_autoptr (GtkWidget) dialog = g_object_ref (open_dialog (stage, pp_group_changer_show));
  pp_test_press (dialog, "Escape");
  pp_wait_until (!gtk_widget_get_mapped (dialog));
}

static void
test_color_dialog (void)
{
  g_autoptr (Stage) stage = stage_new (pp_function_legend_new);
  const PpTrial *trial = stage_get_selection (stage)->trial;
  g_autoptr (PpTheme) theme = pp_theme_new_for_widget (stage->pane);
  guint io = pp_test_function (trial, "io");
  PpColor usual = pp_palette_get_function (theme, trial, io);
  GtkWidget *dialog = GTK_WIDGET (pp_color_dialog_show (stage->session, stage->pane, io));
  pp_test_settle (dialog);
  gtk_color_chooser_set_rgba (pp_test_find_type (dialog, GTK_TYPE_COLOR_CHOOSER), &(GdkRGBA){ 1, 0, 0.2F, 1 });
  gtk_dialog_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
  g_assert_cmphex (pp_palette_get_function (theme, trial, io), ==, 0xff0033ff);
  pp_color_reset (stage->session, io);
  g_assert_cmphex (pp_palette_get_function (theme, trial, io), ==, usual);
}

static void
test_phase_dialog (void)
{
  g_autoptr (Stage) stage = stage_new (pp_inspector_new);
  GtkWidget *dialog = open_dialog (stage, pp_phase_dialog_show);
  pp_test_click (gtk_widget_get_prev_sibling (pp_test_find_text (dialog, "solve")), GDK_BUTTON_PRIMARY, 1);
  pp_wait_until (gtk_check_button_get_active (
      GTK_CHECK_BUTTON (gtk_widget_get_prev_sibling (pp_test_find_text (dialog, "solve")))));
  gtk_dialog_response (GTK_DIALOG (dialog), GTK_RESPONSE_ACCEPT);
  pp_wait_until (pp_session_get_trials (stage->session)->len == 2);
  g_autoptr (GArray) phases = pp_phases_list (stage_get_selection (stage)->trial);
  g_assert_cmpuint (phases->len, ==, 2);
}

static void
test_selective_dialog (void)
{
  g_autoptr (Stage) stage = stage_new (pp_inspector_new);
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\nmain; 1 2e5 5e6 6e6\ndot; 2e5 0 1e6 1e6\n");
  pp_session_add_trial (stage->session, trial);
  GtkWidget *dialog = open_dialog (stage, pp_selective_dialog_show);
  g_autofree char *names = NULL;
  g_object_get (gtk_text_view_get_buffer (pp_test_find_type (dialog, GTK_TYPE_TEXT_VIEW)), "text", &names, NULL);
  g_assert_cmpstr (names, ==, "dot");
  pp_test_click_text (dialog, "Exclude Lightweight Routines");
  pp_wait_until (pp_test_find_text (dialog, "0 routines meet these rules. You can edit the list.") != NULL);
}

static void
test_preferences_dialog (void)
{
  g_autoptr (Stage) stage = stage_new (pp_inspector_new);
  GtkWidget *dialog = open_dialog (stage, pp_preferences_dialog_show);
  g_autoptr (PpSelection) in_seconds = pp_selection_copy (stage_get_selection (stage));
  in_seconds->time_unit = PP_TIME_SECONDS;
  pp_session_select (stage->session, in_seconds, NULL);
  GtkDropDown *look = pp_test_find_type (dialog, GTK_TYPE_DROP_DOWN);
  gtk_drop_down_set_selected (look, PP_LOOK_DARK);
  pp_wait_until (pp_widget_is_dark (stage->pane));
  gtk_drop_down_set_selected (look, PP_LOOK_LIGHT);
  pp_wait_until (!pp_widget_is_dark (stage->pane));
  pp_test_click_text (dialog, "Show Values as Percent");
  pp_wait_until (stage_get_selection (stage)->percent);
  g_assert_true (pp_preferences_load ().percent);
  g_assert_cmpint (stage_get_selection (stage)->time_unit, ==, PP_TIME_SECONDS);
}

int
main (int argc, char **argv)
{
  pp_test_init_desktop (&argc, &argv);
  pp_panes_init ();
  g_test_add_func ("/legend/functions", test_function_legend);
  g_test_add_func ("/legend/keys", test_legend_keys);
  g_test_add_func ("/legend/groups", test_group_legend);
  g_test_add_func ("/legend/picker", test_picker);
  g_test_add_func ("/derived/panel", test_derived_panel);
  g_test_add_func ("/dialog/group-changer", test_group_changer);
  g_test_add_func ("/dialog/escape-in-search", test_escape_in_search);
  g_test_add_func ("/dialog/color", test_color_dialog);
  g_test_add_func ("/dialog/phases", test_phase_dialog);
  g_test_add_func ("/dialog/selective", test_selective_dialog);
  g_test_add_func ("/dialog/preferences", test_preferences_dialog);
  return g_test_run ();
}
