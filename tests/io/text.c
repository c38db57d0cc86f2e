/* Text profiles in all the forms that they arrive in. */
#include "support/compare.h"

#define CLEAN                                                                                                          \
  "2 templated_functions_MULTI_TIME\n"                                                                                 \
  "# Name Calls Subrs Excl Incl ProfileCalls # "                                                                       \
  "<metadata><attribute><name>K</name><value>V</value></attribute></metadata>\n"                                       \
  "\"main\" 1 1 1.5 4 0 GROUP=\"A|B\" \n"                                                                              \
  "\"f\" 2 0 2.5 2.5 0 GROUP=\"A\" \n"                                                                                 \
  "0 aggregates\n"                                                                                                     \
  "1 userevents\n"                                                                                                     \
  "# eventname numevents max min mean sumsqr\n"                                                                        \
  "\"e\" 2 3.5 1 2.25 13.25\n"

static PpTrial *
load_changed (const char *from, const char *to)
{
  g_autoptr (GString) text = g_string_new (CLEAN);
  g_assert_cmpuint (g_string_replace (text, from, to, 0), >, 0);
  return pp_test_load (pp_test_write ("a b é/profile.0.0.0", text->str, text->len));
}

static void
test_harmless_changes (void)
{
  const char *const changes[][2] = { { "\n", "\r\n" },
                                     { "\n", "\n\n" },
                                     { ".", "," },
                                     { " \n", "\n" },
                                     { "2 templated", "\xef\xbb\xbf"
                                                      "2 templated" },
                                     { "13.25\n", "13.25\n \n\n" },
                                     { "A|B", "A | B" },
                                     { " # <meta", "<meta" },
                                     { "\"f\"", "\" f  \"" },
                                     { "\" \n", "\" 17\n" },
                                     { ">V<", "><![CDATA[V]]><" } };
  g_autoptr (PpTrial) clean = load_changed ("main", "main");
  pp_assert_near (pp_test_exclusive (clean, 0, "f"), 2.5);
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (PpTrial) changed = load_changed (changes[i][0], changes[i][1]);
      pp_test_assert_same (clean, changed);
    }

  g_autoptr (GBytes) plain = g_bytes_new_static (CLEAN, strlen (CLEAN)), zipped = pp_test_gzip (plain);
  pp_test_write_bytes ("zipped/profile.0.0.0.gz", zipped);
  g_autoptr (PpTrial) unzipped = pp_test_load (pp_test_scratch ("zipped"));
  g_autoptr (PpTrial) renamed = pp_test_load (pp_test_write ("notes.txt", CLEAN, -1));
  pp_test_assert_same (clean, unzipped);
  pp_test_assert_same (clean, renamed);
}

static void
test_names (void)
{
  g_autofree char *filler = g_strnfill (70000, 'T'), *huge = g_strconcat ("f<", filler, "> \xf0\x9f\x98\x80", NULL);
  const char *const names[]
      = { "a \"b\" c", "x\ny\n\nz", "a&b<c>::operator=", "x GROUP=\"y\"", "g [{a.c} {12 ,0}]", huge };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *quoted = g_strconcat ("\"", names[i], "\"", NULL);
      g_autoptr (PpTrial) trial = load_changed ("\"f\"", quoted);
      g_autoptr (PpTrial) again = pp_test_repack (trial);
      pp_assert_near (pp_test_exclusive (again, 0, names[i]), 2.5);
    }
}

static void
test_metadata (void)
{
  g_autofree char *filler = g_strnfill (3 << 20, 'x'), *value = g_strconcat (">", filler, "<", NULL);
  g_autoptr (PpTrial) large = load_changed (">V<", value), again = pp_test_repack (large);
  g_assert_cmpuint (strlen (pp_trial_lookup_metadata (again, 0, "K")), ==, 3 << 20);

  g_autoptr (PpTrial) tricky = load_changed (">V<", "><![CDATA[</metadata>]]>&amp;&#xa;&x;<");
  g_assert_cmpstr (pp_trial_lookup_metadata (tricky, 0, "K"), ==, "</metadata>&\n&x;");
  g_autoptr (PpTrial) broken = load_changed ("</value></attribute></metadata>", "<![CDATA[");
  pp_assert_near (pp_test_exclusive (broken, 0, "f"), 2.5);
  g_autoptr (PpTrial) named = load_changed (">K<", ">Metric Name<");
  g_assert_cmpstr (pp_trial_get_metric (named, 0)->name, ==, "V");
}

static void
test_old_form (void)
{
  g_autoptr (PpTrial) trial = pp_test_load (pp_test_write ("profile.0.0.0",
                                                           "2 templated_functions\n"
                                                           "# Name Calls Subrs Excl Incl SumExclSqr ProfileCalls\n"
                                                           "\"f\" 2 0 3 3 5 2\n1 1\n2 2\n"
                                                           "\"g\" 1 0 7 7 49 0\n0 aggregates",
                                                           -1));
  g_assert_cmpstr (pp_trial_get_metric (trial, 0)->name, ==, "Time");
  pp_assert_near (pp_test_exclusive (trial, 0, "g"), 7);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/text/harmless-changes", test_harmless_changes);
  g_test_add_func ("/text/names", test_names);
  g_test_add_func ("/text/metadata", test_metadata);
  g_test_add_func ("/text/old-form", test_old_form);
  return g_test_run ();
}
