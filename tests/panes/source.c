#include "app/panes/source/source-file.h"
#include "stage.h"

static void
assert_found (const char *file, const PpSourcePlaces *places, const char *expected)
{
  g_autofree char *path = pp_source_find (file, places, NULL);
  g_assert_cmpstr (path, ==, expected);
}

static void
test_find (void)
{
  const char *beside = pp_test_write ("project/run/main.c", "", -1),
             *above = pp_test_write ("project/src/io.c", "", -1);
  const char *built = pp_test_write ("cluster/main.c", "", -1), *relative = pp_test_write ("cluster/halo.c", "", -1);
  pp_test_write ("library/ocean/grid.F", "", -1);
  const char *deep = pp_test_write ("library/v2/ice/grid.F", "", -1);
  PpSourcePlaces places = { (char *)pp_test_scratch ("project/run"), (char *)pp_test_scratch ("cluster"),
                            (char *[]){ (char *)pp_test_scratch ("library"), NULL } };

  assert_found (built, &places, beside);
  assert_found ("/elsewhere/app/src/io.c", &places, above);
  assert_found ("halo.c", &places, relative);
  assert_found ("/elsewhere/ice/grid.F", &places, deep);
  assert_found ("/elsewhere/ocean", &places, NULL);
  assert_found ("", &places, NULL);
}

static void
test_read (void)
{
  g_autofree char *text = pp_source_read (pp_test_write ("latin.f", "c \xe9t\xe9\n", -1), NULL);
  g_assert_true (g_utf8_validate (text, -1, NULL));

  g_autoptr (GError) error = NULL;
  const char *huge = pp_test_write ("huge.c", "", -1);
  g_assert_cmpint (truncate (huge, PP_MAX_SOURCE_SIZE + 1), ==, 0);
  g_assert_null (pp_source_read (huge, &error));
  g_assert_error (error, PP_ERROR, PP_ERROR_DAMAGED);
}

static char *
dup_highlighted (GtkTextView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextTag *tag = gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), "selected");
  GtkTextIter start;
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_iter_forward_to_tag_toggle (&start, tag);
  GtkTextIter end = start;
  gtk_text_iter_forward_to_tag_toggle (&end, tag);
  return gtk_text_iter_get_text (&start, &end);
}

static void
test_pane (void)
{
  if (!HAVE_SOURCEVIEW)
    {
      g_test_skip ("built without GtkSourceView");
      return;
    }
  g_autoptr (Stage) stage = stage_new (pp_source_pane_new);
  g_assert_nonnull (pp_test_find_text (stage->pane, "Choose Source Folder…"));

  pp_test_write ("run/app.c", "int main () {\n  solve ();\n}\nvoid solve () {\n  work ();\n}\nint last;\n", -1);
  pp_source_note_run (stage->session, stage_get_selection (stage)->whole, pp_test_write ("run/app.ppk", "", -1));
  stage_select_function (stage, "solve");
  g_autofree char *lines = dup_highlighted (pp_test_find_type (stage->pane, GTK_TYPE_TEXT_VIEW));
  g_assert_cmpstr (lines, ==, "void solve () {\n  work ();\n}\n");

  stage_select_function (stage, "io");
  g_assert_nonnull (pp_test_find_text (stage->pane, "The profile does not say where the source of io is."));
}

static gboolean
is_in_sight (GtkTextView *view, int line)
{
  GtkTextIter place;
  GdkRectangle seen, wanted;
  gtk_text_buffer_get_iter_at_line (gtk_text_view_get_buffer (view), &place, line - 1);
  gtk_text_view_get_iter_location (view, &place, &wanted);
  gtk_text_view_get_visible_rect (view, &seen);
  return seen.y > 0 && wanted.y >= seen.y && wanted.y < seen.y + seen.height;
}

static void
test_scrolls_to_a_far_line (void)
{
  if (!HAVE_SOURCEVIEW)
    {
      g_test_skip ("built without GtkSourceView");
      return;
    }
  g_autoptr (Stage) stage = stage_new (pp_source_pane_new);
  g_autoptr (PpTrial) trial = pp_test_trial ("thread 0 0 0\nfar [{long.c} {2000,1}-{2001,1}]; 1 0 5 5\n");
  g_autofree char *text = g_strnfill (3000, '\n');
  pp_source_note_run (stage->session, trial, pp_test_write ("long.c", text, -1));
  pp_session_add_trial (stage->session, trial);
  pp_test_settle (stage->window);
  pp_wait_until (is_in_sight (pp_test_find_type (stage->pane, GTK_TYPE_TEXT_VIEW), 2000));
}

int
main (int argc, char **argv)
{
  pp_test_init_desktop (&argc, &argv);
  pp_panes_init ();
  g_test_add_func ("/source/find", test_find);
  g_test_add_func ("/source/read", test_read);
  g_test_add_func ("/source/pane", test_pane);
  g_test_add_func ("/source/scrolls-to-a-far-line", test_scrolls_to_a_far_line);
  return g_test_run ();
}
