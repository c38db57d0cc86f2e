/* An installation that was moved after it was made. */
#include "install/shell.h"

static void
install_and_move (void)
{
  assert_shell_runs ("meson install -C \"$BUILD\" --no-rebuild --quiet --destdir \"$PWD/first\""
                     " && mv \"first$PP_PREFIX\" 'moved prefix' && ln -s 'moved prefix/bin' 'moved prefix/share' .");
}

static void
test_programs (void)
{
  install_and_move ();
  assert_shell_runs ("bin/paraprof --pack heat.ppk share/paraprof/examples/heat");
  assert_shell_prints ("bin/paraprof --table heat.ppk", "MPI_Barrier()");
  assert_shell_prints ("bin/pprof heat.ppk", "FUNCTION SUMMARY (mean)");
  assert_shell_prints ("bin/ktau_profile_merge.py --help", "Kprofile");
  assert_shell_prints ("LC_ALL=de_DE.UTF-8 bin/perfexplorer --help", "Aufruf: paraprof");
  assert_shell_runs ("for name in $(ls bin/); do ls -L share/man/man1/$name.1 share/bash-completion/completions/$name"
                     " || exit; done");
}

static void
test_man_pages (void)
{
  install_and_move ();
  assert_shell_prints ("cat share/man/man1/paraprof.1",
                       ".TP\n\\fB\\-\\-pack FILE\\fR\n\\&Write the run as one .ppk file\n");
  assert_shell_prints ("cat share/man/man1/pprof.1", "\\fB\\-n, \\-\\-rows N\\fR\n");
  /* An option is set apart from its help only if two spaces follow it. */
  assert_shell_runs ("test $(bin/paraprof --help-all | grep -cE '^ {2,4}-[^ ]+( [^ ]+)*  ')"
                     " = $(grep -cF '\\fB\\-' share/man/man1/paraprof.1)");
}

/* What a file manager does on a double click. */
static void
test_opens_ppk (void)
{
  install_and_move ();
  assert_shell_runs ("bin/paraprof --pack heat.ppk \"$DATA/heat/flat\"\n"
                     "update-mime-database share/mime && update-desktop-database share/applications");
  assert_shell_prints ("XDG_DATA_DIRS=$PWD/share gio info -a standard::content-type heat.ppk", "application/x-tau-ppk");
  assert_shell_prints ("PATH=$PWD/bin:$PATH XDG_DATA_DIRS=$PWD/share gio mime application/x-tau-ppk",
                       "paraprof.desktop");
  assert_shell_prints ("grep -q 'release version=\"" PP_VERSION "\"' share/metainfo/* && ls share/icons/*/*/apps",
                       "paraprof.svg");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/prefix/programs", test_programs);
  g_test_add_func ("/prefix/man-pages", test_man_pages);
  if (HAVE_GUI)
    g_test_add_func ("/prefix/opens-ppk", test_opens_ppk);
  return g_test_run ();
}
