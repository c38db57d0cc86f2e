/* Trimming from several threads at once. This can only fail where malloc is replaced, as under AddressSanitizer. */
#include "model/heap.h"

#include "support/support.h"

#include <stdatomic.h>

#define N_THREADS 2
#define N_PROCESSES 100

static gpointer
trim_together (gpointer unused)
{
  static atomic_int n_ready;
  for (n_ready++; n_ready < N_THREADS;)
    continue;
  pp_heap_trim ();
  return NULL;
}

/* The race is in a process's first trim. */
static void
test_first_trim (void)
{
  if (g_test_subprocess ())
    {
      GThread *other = g_thread_new ("other", trim_together, NULL);
      trim_together (NULL);
      g_thread_join (other);
      return;
    }
  for (guint i = 0; i < N_PROCESSES; i++)
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
      g_test_trap_assert_passed ();
    }
}

int
main (int argc, char **argv)
{
  pp_test_init (&argc, &argv);
  g_test_add_func ("/heap/first-trim", test_first_trim);
  return g_test_run ();
}
