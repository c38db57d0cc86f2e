/* Loads arbitrary bytes as the format FUZZED_FORMAT. Whatever loads must also pack, and load again from that. */
#include "io/save.h"
#include "model/parallel.h"

#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static PpLoaded *
load (int fd, const char *format, gboolean keep_going, GError **error)
{
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  return pp_load ((const char *const[]){ path, NULL }, &(PpLoadOptions){ .format = format, .keep_going = keep_going },
                  error);
}

static void
check_round_trip (const PpTrial *trial)
{
  /* Standard output is the one file that is written in place, which spares the disk. */
  int packed = memfd_create ("packed", 0), real_output = dup (STDOUT_FILENO);
  dup2 (packed, STDOUT_FILENO);
  g_autoptr (GError) error = NULL;
  pp_save_ppk (trial, "/dev/stdout", &(PpSaveOptions){ 0 }, &error);
  g_assert_no_error (error);
  dup2 (real_output, STDOUT_FILENO);

  g_autoptr (PpLoaded) again = load (packed, NULL, FALSE, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (pp_trial_get_n_threads (again->trials->pdata[0]), ==, pp_trial_get_n_threads (trial));
  close (packed);
  close (real_output);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  pp_parallel_set_jobs (1);
  /* The perf reader would hand some inputs to the real perf. */
  g_setenv ("PATH", "/nonexistent", TRUE);
  int fd = memfd_create ("input", 0);
  g_assert_true (pp_write_all (fd, data, size));

  g_autoptr (GError) error = NULL;
  g_autoptr (PpLoaded) loaded = load (fd, FUZZED_FORMAT, size % 2 == 0, &error);
  g_assert_true ((loaded == NULL) == (error != NULL));
  if (loaded != NULL && size % 8 < 2)
    check_round_trip (loaded->trials->pdata[0]);
  close (fd);
  return 0;
}
