#include "support/support.h"

static const struct
{
  const char *name, *groups, *short_name, *file;
  guint line, end_line;
  PpKind kind;
} routines[] = {
  { "void step(void) C [{heat.c} {73,1}-{85,1}]", "", "step", "heat.c", 73, 85 },
  { "const char *find(int (*)[3]) C [{a b.c} {12 ,0}]", "", "find", "a b.c", 12, 12 },
  { "Loop: double relax(void) C [{heat.c} {26,3}-{33,3}]", "", "Loop: relax:26", "heat.c", 26, 33, PP_KIND_LOOP },
  { "MPI_Barrier()", "MPI", "MPI_Barrier()" },
  { "MPI Collective Sync", "MPI", "MPI Collective Sync" },
  { "solve stage (2)", "", "solve stage (2)" },
  { "int f(int) C [{f.c} {1,1}-{2,1}] [THROTTLED]", "", "f [THROTTLED]", "f.c", 1, 2 },
  { "std::map<int, a<b> >::at(int const&) const", "", "std::map<…>::at" },
  { "bool a::operator<=>(a const&)", "", "a::operator<=>" },
  { "[SAMPLE] operator new(unsigned long) [{/n.cc} {52}]", "", "[SAMPLE] operator new:52", "/n.cc", 52, 52,
    PP_KIND_SAMPLE },
  { "[SAMPLE] poll [{(unknown)} {0}]", "", "[SAMPLE] poll", NULL, 0, 0, PP_KIND_SAMPLE },
  { "[UNWIND] /a.cc.9 [@] run(int) [{/b.cc} {3}]", "", "[UNWIND] run", "/b.cc", 3, 3, PP_KIND_UNWIND },
  { "[INTERMEDIATE] MAIN [{m.F} {1,1}-{9,1}]", "TAU_SAMPLE", "[INTERMEDIATE] MAIN", "m.F", 1, 9, PP_KIND_CONTEXT },
  { "[SUMMARY] f [{f.c}]", "", "[SUMMARY] f", "f.c", 0, 0, PP_KIND_SUMMARY },
  { "do [OpenMP location: file:/p.F95 <72, 150>]", "", "do:72", "/p.F95", 72, 150 },
  { "region [file:r.c line:5]", "", "region", "r.c", 5, 5 },
  { "!$omp for @o.c:8", "", "!$omp for @o.c:8", "o.c", 8, 8 },
  { "f [ <size> = <100> ]", "", "f [ <size> = <100> ]", NULL, 0, 0, PP_KIND_SUBSET },
  { "schedule()", "TAU_KERNEL_MERGE | KTAU_SCHEDULE", "schedule()", NULL, 0, 0, PP_KIND_KERNEL },
  { "SYSCALL", "KERNEL_GROUPS | TAU_KERNEL_MERGE", "SYSCALL", NULL, 0, 0, PP_KIND_SUMMARY },
  { "Iteration 3", "TAU_PHASE", "Iteration 3", NULL, 0, 0, PP_KIND_PHASE },
};

static void
test_routines (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (routines); i++)
    {
      g_autofree char *text = g_strdup_printf ("%s; 1 0 1 1; %s", routines[i].name, routines[i].groups);
      g_autoptr (PpTrial) trial = pp_test_trial (text);
      const PpRoutine *routine = pp_trial_get_function (trial, 0)->routine;
      g_assert_cmpstr (routine->name, ==, routines[i].name);
      g_assert_cmpstr (routine->short_name, ==, routines[i].short_name);
      g_assert_cmpstr (routine->file, ==, routines[i].file);
      g_assert_cmpuint (routine->line, ==, routines[i].line);
      g_assert_cmpuint (routine->end_line, ==, routines[i].end_line);
      g_assert_cmpint (routine->kind, ==, routines[i].kind);
    }
}

static void
test_paths (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("a   => b=>c ; 1 0 1 1\nc; 1 0 1 1\n");
  g_assert_cmpuint (pp_trial_get_n_measured (trial), ==, 2);
  g_assert_cmpuint (pp_trial_get_n_functions (trial), ==, 5);
  const PpFunction *path = pp_trial_get_function (trial, 0);
  g_assert_cmpuint (path->depth, ==, 3);
  g_assert_cmpuint (path->leaf, ==, 1);
  g_assert_cmpuint (path->parent, ==, pp_trial_find_function (trial, "a => b"));
  g_assert_cmpint (path->layer, ==, PP_LAYER_PATHS);
  g_assert_true (path->padded);
  g_assert_cmpuint (pp_trial_find_function (trial, "x => c"), ==, PP_NONE);

  g_autofree char *name = pp_trial_dup_function_name (trial, 0);
  g_autofree char *label = pp_trial_dup_function_label (trial, 0);
  g_assert_cmpstr (name, ==, "a => b => c");
  g_assert_cmpstr (label, ==, "c ← b ← a");
}

static void
test_stray_bytes (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("caf\xe9\033[2J; 1 0 1 1\n");
  g_autofree char *label = pp_trial_dup_function_label (trial, 0);
  g_assert_cmpstr (label, ==, "caf\xef\xbf\xbd [2J");
}

static void
test_openmp_tag (void)
{
  g_autoptr (PpTrial) trial = pp_test_trial ("OpenMP_PARALLEL_REGION: [OPENMP] compute [{a.c} {86}]; 1 0 1 1");
  g_assert_cmpstr (pp_trial_get_function (trial, 0)->routine->short_name, ==, "OpenMP_PARALLEL_REGION: compute:86");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/names/routines", test_routines);
  g_test_add_func ("/names/paths", test_paths);
  g_test_add_func ("/names/stray-bytes", test_stray_bytes);
  g_test_add_func ("/names/openmp-tag", test_openmp_tag);
  return g_test_run ();
}
