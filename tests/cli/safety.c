/* What job scripts rely on: honest exit statuses, and nothing lost. */
#include "support/console.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAIN_ROW "\"main\" 1 0 1000000 1000000 0 GROUP=\"A\"\n"

/* Starts paraprof in the scratch folder, with these descriptors as its stdin, stdout and stderr. */
static GPid
start_paraprof (int in, int out, int err, const char *first, const char *second)
{
  const char *argv[] = { g_test_get_filename (G_TEST_BUILT, "paraprof", NULL), first, second, NULL };
  GPid pid = 0;
  g_assert_true (g_spawn_async_with_fds (pp_test_scratch (""), (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                         NULL, &pid, in, out, err, NULL));
  return pid;
}

static int
wait_for_status (GPid pid)
{
  int status;
  g_assert_cmpint (waitpid (pid, &status, 0), ==, pid);
  return WIFSIGNALED (status) ? 128 + WTERMSIG (status) : WEXITSTATUS (status);
}

static void
read_until (int descriptor, const char *part)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (char byte; !g_str_has_suffix (text->str, part) && read (descriptor, &byte, 1) == 1;)
    g_string_append_c (text, byte);
  pp_assert_contains (text->str, part);
}

typedef struct
{
  int ours, theirs;
} Terminal;

static void
close_terminal (Terminal *self)
{
  close (self->ours);
  close (self->theirs);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Terminal, close_terminal)

static Terminal
open_terminal (void)
{
  int ours = posix_openpt (O_RDWR | O_NOCTTY);
  g_assert_true (ours >= 0 && grantpt (ours) == 0 && unlockpt (ours) == 0);
  return (Terminal){ ours, open (ptsname (ours), O_RDWR | O_NOCTTY) };
}

static void
test_failures_leave_nothing (void)
{
  assert_fails (1, "absent", "paraprof", "--pack", "out", "absent");
  assert_fails (1, "TAU_COMM_MATRIX", "paraprof", "--writecomm", "out", FLAT);
  assert_fails (1, "nowhere", "paraprof", "--pack", "nowhere/out", FLAT);
  write_profile ("profile.0.0.0", MAIN_ROW, "");
  assert_fails (1, "profile.typo", "paraprof", "--pack", "out", "profile.0.0.0", "profile.typo");
  pp_test_write ("profile.1.0.0", "2 templated_functions_MULTI_TIME\n# Name Calls Subrs Excl Incl\n\"ma", -1);
  assert_fails (1, "profile.1.0.0:3", "paraprof", "--pack", "out");
  g_assert_false (exists ("out"));

  assert_says (0, "profile.1.0.0", "paraprof", "--pack", "out", "--keep-going");
  assert_prints ("main", "paraprof", "--table", "out");
}

static void
test_outputs_are_kept (void)
{
  static const char *const commands[] = { "--pack", "--text", "--writecomm", "--selective" };
  assert_runs ("paraprof", "--pack", "tiny.ppk", TINY);
  g_assert_cmpint (symlink ("tiny.ppk", pp_test_scratch ("link")), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      pp_test_write ("out", "precious", -1);
      assert_fails (1, "--overwrite", "paraprof", commands[i], "out", TINY);
      assert_file_has ("out", "precious");
      assert_runs ("paraprof", commands[i], "out", "--overwrite", TINY);
      g_autofree char *replaced = pp_test_read_text (pp_test_scratch ("out"));
      g_assert_cmpstr (replaced, !=, "precious");

      assert_fails (1, "is also an input", "paraprof", commands[i], "link", "-w", "tiny.ppk");
    }
  assert_prints ("work", "paraprof", "--table", "link");
}

static void
test_packs_only_what_is_plainly_meant (void)
{
  assert_runs ("paraprof", "--pack", "yesterday.ppk", TINY);
  assert_fails (1, "only yesterday.ppk", "paraprof", "--pack", "out");
  write_profile ("profile.0.0.0", MAIN_ROW, "");
  write_profile ("MULTI__TIME/profile.0.0.0", MAIN_ROW, "");
  assert_fails (1, "two runs, profile.* and MULTI__*/profile.*", "paraprof", "--pack", "out");
  g_assert_false (exists ("out"));
  assert_prints ("main", "paraprof", "--table");
  assert_runs ("paraprof", "--pack", "out", "MULTI__TIME");
}

static void
test_slips_in_naming_the_output (void)
{
  write_profile ("profile.0.0.0", MAIN_ROW, "");
  write_profile ("profile.1.0.0", MAIN_ROW, "");
  assert_fails (2, "part of the input", "paraprof", "-w", "--pack", "profile.0.0.0", "profile.1.0.0");
  assert_file_has ("profile.0.0.0", MAIN_ROW);
  assert_fails (2, "needs a value", "paraprof", "--pack", "-w", TINY);
  assert_fails (2, "only once", "paraprof", "--pack", "a", "--pack", "b");
  assert_fails (2, "Two commands", "paraprof", "-w", "--pack", "a", "--text", "./a");
}

typedef struct
{
  int resource;
  rlim_t most;
} Limit;

static void
set_limit (gpointer data)
{
  const Limit *limit = data;
  setrlimit (limit->resource, &(struct rlimit){ limit->most, limit->most });
}

static void
assert_fails_under (Limit limit, const char *part, const char *command, const char *input)
{
  const char *argv[] = { g_test_get_filename (G_TEST_BUILT, "paraprof", NULL), command, input, NULL };
  g_autofree char *message = NULL;
  int status = 0;
  g_assert_true (
      g_spawn_sync (pp_test_scratch (""), (char **)argv, NULL, 0, set_limit, &limit, NULL, &message, &status, NULL));
  pp_assert_contains (message, part);
  g_assert_true (WIFEXITED (status) && WEXITSTATUS (status) == 1);
}

static void
test_file_size_limit (void)
{
  assert_fails_under ((Limit){ RLIMIT_FSIZE, 100 }, "too large", "--pack=out", TINY);
  assert_fails_under ((Limit){ RLIMIT_FSIZE, 100 }, "too large", "--dump", TINY);
  g_autoptr (GDir) folder = g_dir_open (pp_test_scratch (""), 0, NULL);
  g_assert_null (g_dir_read_name (folder));
}

static void
test_memory_limit (void)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip ("AddressSanitizer cannot start under a limit on memory");
#else
  g_autoptr (GString) rows = g_string_new (NULL);
  for (int i = 0; i < 300000; i++)
    g_string_append_printf (rows, "\"f%d\" 1 0 1 1 0\n", i);
  write_profile ("profile.0.0.0", rows->str, "");
  assert_fails_under ((Limit){ RLIMIT_DATA, 16 << 20 }, "not enough memory", "--pack=out", ".");
  g_assert_false (exists ("out"));
#endif
}

static void
test_asks_on_a_terminal (void)
{
  write_profile ("profile.0.0.0", MAIN_ROW, "");
  pp_test_write ("out", "precious", -1);
  for (int yes = 0; yes <= 1; yes++)
    {
      g_auto (Terminal) terminal = open_terminal ();
      GPid pid = start_paraprof (terminal.theirs, terminal.theirs, terminal.theirs, "--text", "out");
      read_until (terminal.ours, "[y/N] ");
      g_assert_cmpint (write (terminal.ours, yes ? "y\n" : " \n", 2), ==, 2);
      g_assert_cmpint (wait_for_status (pid), ==, yes ? 0 : 1);
      assert_file_has ("out", yes ? "main" : "precious");
    }
}

static void
test_screenful_on_a_terminal (void)
{
  g_autoptr (GString) rows = g_string_new (NULL);
  for (int i = 1; i <= 100; i++)
    g_string_append_printf (rows, "\"f%d\" 1 0 %d %d 0 GROUP=\"A\"\n", i, i, i);
  write_profile ("profile.0.0.0", rows->str, "");
  assert_prints (" f1\n", "paraprof", "--table");

  g_auto (Terminal) terminal = open_terminal ();
  GPid pid = start_paraprof (-1, terminal.theirs, terminal.theirs, "--table", NULL);
  read_until (terminal.ours, "84 more rows");
  read_until (terminal.ours, "--top 0");
  g_assert_cmpint (wait_for_status (pid), ==, 0);
}

static void
test_closed_pipe (void)
{
  write_profile ("profile.0.0.0", MAIN_ROW, "");
  int ends[2];
  g_assert_cmpint (pipe (ends), ==, 0);
  close (ends[0]);
  g_assert_cmpint (wait_for_status (start_paraprof (-1, ends[1], -1, "--table", "--pack=out")), !=, 0);
  close (ends[1]);
  assert_prints ("main", "paraprof", "--table", "out");
}

static void
test_full_disk (void)
{
  write_profile ("profile.0.0.0", MAIN_ROW, "");
  int full = open ("/dev/full", O_WRONLY);
  g_auto (Terminal) terminal = open_terminal ();
  g_assert_cmpint (wait_for_status (start_paraprof (-1, full, terminal.theirs, "--table", NULL)), ==, 1);
  read_until (terminal.ours, "could not be written: No space");
  close (full);
}

static void
test_monitor (void)
{
  write_profile ("profile.0.0.0", MAIN_ROW, "");
  int ends[2];
  g_assert_cmpint (pipe (ends), ==, 0);
  GPid pid = start_paraprof (-1, ends[1], -1, "--table", "-m");
  close (ends[1]);
  read_until (ends[0], "main");
  write_profile ("profile.1.0.0", "\"latecomer\" 1 0 1 1 0 GROUP=\"A\"\n", "");
  read_until (ends[0], "latecomer");
  kill (pid, SIGTERM);
  g_assert_cmpint (wait_for_status (pid), ==, 128 + SIGTERM);
  close (ends[0]);
}

static void
test_merge_leaves_nothing_out_unsaid (void)
{
  g_autofree char *snapshot = pp_test_read_text (pp_test_data ("heat/snapshots/snapshot.0.0.0"));
  pp_test_write ("snapshot.0.0.0", snapshot, -1);
  pp_test_write ("snapshot.old", snapshot, -1);
  g_autoptr (PpTestRun) run = pp_test_run ("paraprof", "--merge", "all.gz", "snapshot.0.0.0", "snapshot.old", NULL);
  pp_assert_contains (run->err, "snapshot.old: Left out");

  int ends[2];
  g_assert_cmpint (pipe (ends), ==, 0);
  g_assert_cmpint (write (ends[1], snapshot, strlen (snapshot)), ==, strlen (snapshot));
  close (ends[1]);
  g_auto (Terminal) terminal = open_terminal ();
  g_assert_cmpint (wait_for_status (start_paraprof (ends[0], -1, terminal.theirs, "--merge=piped.gz", "/dev/stdin")),
                   ==, 1);
  read_until (terminal.ours, "A pipe cannot be merged");
  g_assert_false (exists ("piped.gz"));
  close (ends[0]);
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/safety/failures-leave-nothing", test_failures_leave_nothing);
  g_test_add_func ("/safety/outputs-are-kept", test_outputs_are_kept);
  g_test_add_func ("/safety/packs-only-what-is-plainly-meant", test_packs_only_what_is_plainly_meant);
  g_test_add_func ("/safety/slips-in-naming-the-output", test_slips_in_naming_the_output);
  g_test_add_func ("/safety/file-size-limit", test_file_size_limit);
  g_test_add_func ("/safety/memory-limit", test_memory_limit);
  g_test_add_func ("/safety/asks-on-a-terminal", test_asks_on_a_terminal);
  g_test_add_func ("/safety/screenful-on-a-terminal", test_screenful_on_a_terminal);
  g_test_add_func ("/safety/closed-pipe", test_closed_pipe);
  g_test_add_func ("/safety/full-disk", test_full_disk);
  g_test_add_func ("/safety/monitor", test_monitor);
  g_test_add_func ("/safety/merge-leaves-nothing-out-unsaid", test_merge_leaves_nothing_out_unsaid);
  return g_test_run ();
}
