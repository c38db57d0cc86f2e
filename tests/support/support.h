/* What the tests share: inputs, scratch folders, running the programs, and results as text. */
#pragma once

#include "model/table/table.h"

#define pp_assert_near(a, b) g_assert_cmpfloat_with_epsilon ((a), (b), 1e-9 * fabs ((double)(b)) + 1e-9)
#define pp_assert_contains(text, part) g_assert_cmpstr (strstr ((text), (part)) != NULL ? (part) : (text), ==, (part))

/* A trial from lines of text:
 *   metrics TIME PAPI_FP_INS      optional, first; TIME by default
 *   thread 0 0 0                  starts a thread
 *   main => f; 2 0 10 10; MPI     name; calls, children, exclusive and inclusive of each metric; optional groups
 *   event Heap; 2 30 10 20 1000   count, max, min, mean, sum of squares
 *   meta Hostname; n0
 *   snapshot first; 1000          ends a snapshot, with its timestamp */
PpTrial *pp_test_trial (const char *text);
/* The default selection of such a trial. */
PpSelection *pp_test_select (const char *text);
/* The function with this whole name, else the flat one with this short name. It must exist. */
guint pp_test_function (const PpTrial *trial, const char *name);
/* A value of such a function, in the first metric. */
double pp_test_value (const PpTrial *trial, int thread, const char *function, PpValue value);
double pp_test_exclusive (const PpTrial *trial, int thread, const char *function);
/* The columns with these space-separated @keys, as people read them: "; " between cells, two spaces a level. */
char *pp_test_print_table (const PpTable *table, const char *keys);
/* Checks those columns of @table, which is taken over, or of the table of @selection. */
void pp_test_assert_new_table (PpTable *table, const char *keys, const char *expected);
void pp_test_assert_table (PpTabulateFunc tabulate, const PpSelection *selection, const char *keys,
                           const char *expected);

/* A path under tests/data. */
const char *pp_test_data (const char *relative);
/* A path under ../shared, beside the project. If it is not there, the test is skipped and this is NULL. */
const char *pp_test_shared (const char *relative);
/* A path in a folder that is the running test's own, and is removed after it. Its folder exists.
 * The path holds the test's name, so a message with a path contains any word of that name.
 * Do not link from there to a folder outside: GLib follows the link when it removes. */
const char *pp_test_scratch (const char *relative);
/* Writes a scratch file and returns its path. @length -1 is for text. */
const char *pp_test_write (const char *relative, const void *data, gssize length);
const char *pp_test_write_bytes (const char *relative, GBytes *bytes);
/* The contents of a file, which must exist. */
GBytes *pp_test_read (const char *path);
char *pp_test_read_text (const char *path);

typedef struct
{
  int status; /* the exit status, or 128 + the signal */
  char *out, *err;
} PpTestRun;

/* Runs a built program in the scratch folder, with no display and no input. The arguments end with NULL. */
PpTestRun *pp_test_run (const char *program, ...) G_GNUC_NULL_TERMINATED;
void pp_test_run_free (PpTestRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpTestRun, pp_test_run_free)

/* Instead of g_test_init(). Each test gets home, config and data folders of its own. */
void pp_test_init (int *argc, char ***argv);
