#include "views/report/report.h"
#include "support/console.h"
#include "views/report/page.h"

#define MAX_SIZE 5000000

#define PRIVATE_RUN                                                                                                    \
  "thread 0 0 0\n"                                                                                                     \
  "main [{/home/alice/secret/main.c} {1,1}]; 1 1 1000000 9000000\n"                                                    \
  "UNRESOLVED /lustre/alice/secret/lib.so; 1 0 8000000 8000000\n"                                                      \
  "meta username; alice\nmeta CWD; /lustre/alice/top secret/run\nmeta TOKEN; hunter2\nmeta CPU Type; Xeon\n"

static char *
dup_report (const char *run, gboolean with_private)
{
  g_autoptr (PpTrial) trial = pp_test_trial (run);
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  g_autoptr (GBytes) page = pp_report_compose (selection, with_private);
  return g_strndup (g_bytes_get_data (page, NULL), g_bytes_get_size (page));
}

static void
test_public_text (void)
{
  static const char *const cases[][2] = {
    { "[SAMPLE] UNRESOLVED /usr/lib/libc.so.6", "[SAMPLE] UNRESOLVED libc.so.6" },
    { "f [{/home/bob/src/f.c} {1}] and g [{../x/g.c}]", "f [{f.c} {1}] and g [{g.c}]" },
    { "read <file=/scratch/p1/in>", "read <file=in>" },
    { "in proj/src/a.F90:3", "in a.F90:3" },
    { "~carol/bin/app", "app" },
    { "C:\\Users\\dave\\a.exe", "a.exe" },
    { "/lustre/alice/top secret/run/out", "out" },
    { "alice_run2 of malice", "user_run2 of malice" },
    { "I/O at 5 MFLOP/s, operator/(a, b), Max/Mean 1.5/2.5, A / B, (x)/y/z", NULL },
  };
  g_autoptr (PpTrial) trial = pp_test_trial (PRIVATE_RUN);
  g_autoptr (PpPrivacy) privacy = pp_privacy_new ();
  pp_privacy_learn (privacy, trial);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *public = pp_privacy_dup_public (privacy, cases[i][0]);
      g_assert_cmpstr (public, ==, cases[i][1] != NULL ? cases[i][1] : cases[i][0]);
    }
}

static void
test_private_only_when_asked (void)
{
  g_autofree char *public = dup_report (PRIVATE_RUN, FALSE), *private = dup_report (PRIVATE_RUN, TRUE);
  static const char *const secrets[] = { "alice", "secret", "lustre", "hunter2" };
  for (guint i = 0; i < G_N_ELEMENTS (secrets); i++)
    {
      g_assert_null (strstr (public, secrets[i]));
      pp_assert_contains (private, secrets[i]);
    }
  pp_assert_contains (public, "Xeon");
}

/* A chart's text is outlines, which no search finds; but its letters are drawn only if they occur. */
static void
test_private_not_drawn (void)
{
  g_autofree char *plain = dup_report ("thread 0 0 0\nread /a/b/in; 1 0 9 9\n", FALSE);
  g_autofree char *other = dup_report ("thread 0 0 0\nread /a/b/in; 1 0 9 9\n", TRUE);
  gsize n_glyphs[2] = { 0 };
  for (guint i = 0; i < 2; i++)
    for (const char *at = i == 0 ? plain : other; (at = strstr (at + 1, "<use ")) != NULL;)
      n_glyphs[i]++;
  g_assert_cmpuint (n_glyphs[1] - n_glyphs[0], ==, 2 * strlen ("/a/b/"));
}

static void
test_names_are_text (void)
{
  g_autofree char *html = dup_report ("thread 0 0 0\n<script>alert(1)</script>; 1 0 9 9\n"
                                      "meta </td><img src=x>; \"><script>\n",
                                      TRUE);
  pp_assert_contains (html, "<td>&lt;script&gt;alert(1)&lt;/script&gt;</td>");
  g_assert_null (strstr (html, "<script"));
  g_assert_null (strstr (html, "<img"));
}

/* Every reference is to an id in the page, and no id is there twice. */
static void
assert_self_contained (const char *html)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GRegex) id = g_regex_new (" id=\"([^\"]*)", G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) reference = g_regex_new ("(?:href=\"|src=\"|url\\()(?!data:)#?([^\")]*)", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) defined = NULL, used = NULL;
  gssize length = (gssize)strlen (html);
  for (g_regex_match_full (id, html, length, 0, 0, &defined, NULL); g_match_info_matches (defined);
       g_match_info_next (defined, NULL))
    g_assert_true (g_hash_table_add (ids, g_match_info_fetch (defined, 1)));
  for (g_regex_match_full (reference, html, length, 0, 0, &used, NULL); g_match_info_matches (used);
       g_match_info_next (used, NULL))
    {
      g_autofree char *target = g_match_info_fetch (used, 1);
      g_assert_cmpstr (g_hash_table_lookup (ids, target), ==, target);
    }
  g_assert_cmpuint (g_hash_table_size (ids), >, 100);
}

static void
test_console (void)
{
  assert_runs ("paraprof", "--report", "one.html", CALLPATH);
  g_autofree char *html = pp_test_read_text (pp_test_scratch ("one.html"));
  assert_self_contained (html);
  pp_assert_contains (html, "<p class=headline>Loop: relax:26");
  pp_assert_contains (html, "aria-label=\"Flame Graph\"");
  g_assert_null (strstr (html, "/scratch"));
  g_assert_null (strstr (html, "id=\"comparison\""));
  assert_fails (1, "already exists", "paraprof", "--report", "one.html", FLAT);

  assert_runs ("paraprof", "--report", "two.html", "--with-private", FLAT, CALLPATH);
  assert_file_has ("two.html", "aria-label=\"Run Comparison\"");
  assert_file_has ("two.html", "/scratch/heat/heat");
}

static void
test_scaling (void)
{
  static const char *const profiles[] = { "4/profile.0.0.0", "4/profile.1.0.0", "4/profile.2.0.0", "4/profile.3.0.0",
                                          "2/profile.0.0.0", "2/profile.1.0.0", "1/profile.0.0.0" };
  for (guint i = 0; i < G_N_ELEMENTS (profiles); i++)
    write_profile (profiles[i], i < 4 ? "\"main\" 1 0 4 4 0 GROUP=\"A\"\n" : "\"main\" 1 0 10 10 0 GROUP=\"A\"\n", "");
  assert_runs ("paraprof", "--report", "series.html", "1", "4", "2");
  assert_file_has ("series.html", "<h1>4</h1>");
  assert_file_has ("series.html", "<td class=number>2.5</td><td class=number>62.5 %</td>");
}

static void
test_small_whatever_the_run (void)
{
  g_autoptr (GString) run = g_string_new ("thread 0 0 0\n");
  g_autofree char *noise = g_strnfill (5000, '"');
  for (int i = 0; i < 1000; i++)
    g_string_append_printf (run, "f%d%s; 1 0 1000000 1000000\nmeta %d%s; %s\n", i, noise, i, noise, noise);
  g_autofree char *html = dup_report (run->str, TRUE);
  g_assert_cmpuint (strlen (html), <, MAX_SIZE);
  pp_assert_contains (html, "the first 25 of 1,000 rows");

  g_autoptr (PpTrial) trial = pp_test_trial (PRIVATE_RUN);
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  g_autofree char *filler = g_strnfill (PP_PAGE_MAX_SIZE - 1000, ' ');
  PpPage page = { g_string_new (filler) };
  pp_page_add_chart (&page, "overview", selection, 500);
  g_assert_true (g_str_has_prefix (page.html->str + strlen (filler), "<p class=note>A chart is left out"));
  g_string_free (page.html, TRUE);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/report/public-text", test_public_text);
  g_test_add_func ("/report/private-only-when-asked", test_private_only_when_asked);
  g_test_add_func ("/report/private-not-drawn", test_private_not_drawn);
  g_test_add_func ("/report/names-are-text", test_names_are_text);
  g_test_add_func ("/report/console", test_console);
  g_test_add_func ("/report/scaling", test_scaling);
  g_test_add_func ("/report/small-whatever-the-run", test_small_whatever_the_run);
  return g_test_run ();
}
