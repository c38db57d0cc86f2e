/* A build without SQLite. */
#include "support/console.h"

static void
test_says_why (void)
{
  assert_fails (1, "without SQLite", "paraprof", "--db-list");
  assert_fails (1, "without SQLite", "paraprof", "--upload", TINY);
  assert_fails (1, "without SQLite", "paraprof", "--table", "db:1");
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/library/missing/says-why", test_says_why);
  return g_test_run ();
}
