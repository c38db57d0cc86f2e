/* Running the programs, for the tests of the console. */
#pragma once

#include "support/support.h"

#define TINY pp_test_data ("tiny")
#define FLAT pp_test_data ("heat/flat")
#define CALLPATH pp_test_data ("heat/callpath")

/* Takes a run that must have succeeded, and returns its output. */
static inline char *
take_output (PpTestRun *run)
{
  g_assert_cmpstr (run->status == 0 ? "" : run->err, ==, "");
  g_assert_cmpint (run->status, ==, 0);
  char *out = g_steal_pointer (&run->out);
  pp_test_run_free (run);
  return out;
}

static inline void
check_prints (const char *part, PpTestRun *run)
{
  g_autofree char *out = take_output (run);
  pp_assert_contains (out, part);
}

static inline void
check_says (int status, const char *part, PpTestRun *run)
{
  pp_assert_contains (run->err, part);
  g_assert_cmpint (run->status, ==, status);
  pp_test_run_free (run);
}

/* A failure is one line on stderr and nothing on stdout. */
static inline void
check_fails (int status, const char *part, PpTestRun *run)
{
  pp_assert_contains (run->err, part);
  g_assert_cmpint (run->status, ==, status);
  g_assert_cmpstr (strchr (run->err, '\n'), ==, "\n");
  g_assert_cmpstr (run->out, ==, "");
  pp_test_run_free (run);
}

#define dup_output(...) take_output (pp_test_run (__VA_ARGS__, NULL))
#define assert_runs(...) g_free (dup_output (__VA_ARGS__))
#define assert_prints(part, ...) check_prints (part, pp_test_run (__VA_ARGS__, NULL))
/* @part is on stderr, among whatever else the program prints. */
#define assert_says(status, part, ...) check_says (status, part, pp_test_run (__VA_ARGS__, NULL))
#define assert_fails(status, part, ...) check_fails (status, part, pp_test_run (__VA_ARGS__, NULL))

static inline void
assert_file_has (const char *name, const char *part)
{
  g_autofree char *text = pp_test_read_text (pp_test_scratch (name));
  pp_assert_contains (text, part);
}

static inline gboolean
exists (const char *name)
{
  return g_file_test (pp_test_scratch (name), G_FILE_TEST_EXISTS);
}

/* A text profile of TIME in the scratch folder. @functions and @events are whole lines. */
static inline void
write_profile (const char *name, const char *functions, const char *events)
{
  guint n_functions = 0, n_events = 0;
  for (const char *c = functions; *c != '\0'; c++)
    n_functions += *c == '\n';
  for (const char *c = events; *c != '\0'; c++)
    n_events += *c == '\n';
  g_autofree char *text = g_strdup_printf ("%u templated_functions_MULTI_TIME\n"
                                           "# Name Calls Subrs Excl Incl ProfileCalls\n%s0 aggregates\n"
                                           "%u userevents\n# eventname numevents max min mean sumsqr\n%s",
                                           n_functions, functions, n_events, events);
  pp_test_write (name, text, -1);
}
