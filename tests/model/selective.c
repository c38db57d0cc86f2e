#include "model/query/selective.h"
#include "support/support.h"

/* The counter comes first, and would give the opposite answer for both "light" and "heavy". */
static const char run[] = "metrics PAPI_FP_INS TIME\n"
                          "thread 0 0 0\n"
                          "int light(int) C [{a.c} {1,1}-{2,1}]; 200000 0 9e9 9e9 2e5 2e5\n"
                          "heavy; 200000 0 1 1 9e6 9e6\n"
                          "rare; 99999 0 1 1 1 1\n"
                          "MPI_Test(); 200000 0 1 1 1 1; MPI\n"
                          "heavy => hidden; 200000 0 1 1 1 1; TAU_CALLPATH\n"
                          "[SAMPLE] f; 200000 0 1 1 1 1; TAU_SAMPLE\n"
                          "void stopped() [{a.c} {5,1}-{6,1}] [THROTTLED]; 7 0 1 1 1 1; TAU_DISABLE\n";

static char *
dup_names (PpSelectiveRules rules)
{
  g_autoptr (PpTrial) trial = pp_test_trial (run);
  g_auto (GStrv) names = pp_selective_list (trial, &rules);
  return g_strjoinv ("; ", names);
}

static void
test_limit_is_on_time (void)
{
  g_autofree char *names = dup_names (PP_SELECTIVE_DEFAULTS);
  g_assert_cmpstr (names, ==, "int light(int) C; void stopped()");
  g_autofree char *more = dup_names ((PpSelectiveRules){ FALSE, TRUE, 99999, 45 });
  g_assert_cmpstr (more, ==, "heavy; int light(int) C; rare");
}

static void
test_merging_repeats_nothing (void)
{
  g_autofree char *first = pp_selective_dup_file ((const char *[]){ "a", NULL }, NULL);
  g_assert_cmpstr (first, ==, "BEGIN_EXCLUDE_LIST\na\nEND_EXCLUDE_LIST\n");
  g_autofree char *same = pp_selective_dup_file ((const char *[]){ "a", NULL }, first);
  g_assert_cmpstr (same, ==, first);
  g_autofree char *second = pp_selective_dup_file ((const char *[]){ "a", "b", NULL }, first);
  g_assert_cmpstr (second, ==, "BEGIN_EXCLUDE_LIST\na\nEND_EXCLUDE_LIST\n\nBEGIN_EXCLUDE_LIST\nb\nEND_EXCLUDE_LIST\n");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/selective/limit-is-on-time", test_limit_is_on_time);
  g_test_add_func ("/selective/merging-repeats-nothing", test_merging_repeats_nothing);
  return g_test_run ();
}
