#include "install/shell.h"

/* @line is the words typed so far, for the shell; the last is the one to complete. */
static void
assert_completes (const char *line, const char *expected)
{
  g_autofree char *script
      = g_strdup_printf ("PATH=$BUILD:$PATH; . \"$SOURCE/data/completion.bash\"; set -- %s\n"
                         "COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1))\n"
                         "_paraprof \"$1\" \"${@: -1}\" \"${@: -2:1}\"; echo -n \"${COMPREPLY[*]}\"",
                         line);
  g_autofree char *out = dup_shell_output (script);
  g_assert_cmpstr (out, ==, expected);
}

static void
test_options (void)
{
  assert_completes ("paraprof --pa", "--pack");
  assert_completes ("paraprof run --dumps", "--dumpsummary");
  assert_completes ("perfexplorer --wea", "--weak");
  assert_completes ("pprof --inc", "--incl-per-call --inclusive");
  assert_completes ("ktau_profile_merge.py --o", "--overwrite");
}

static void
test_values (void)
{
  assert_completes ("paraprof --format ''", "text csv json");
  assert_completes ("paraprof --format = j", "json");
  assert_completes ("paraprof --value inc", "inclusive inclusive-per-call");
  assert_completes ("paraprof --thread m", "mean min max");
  assert_completes ("paraprof --units a", "auto");
  assert_completes ("paraprof -f fol", "folded");
  assert_completes ("paraprof --view hi", HAVE_CAIRO ? "histogram" : "");
}

/* Bash then offers file names. */
static void
test_files (void)
{
  assert_completes ("paraprof ''", "");
  assert_completes ("paraprof --pack ''", "");
  assert_completes ("paraprof --table ''", "");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/completion/options", test_options);
  g_test_add_func ("/completion/values", test_values);
  g_test_add_func ("/completion/files", test_files);
  return g_test_run ();
}
