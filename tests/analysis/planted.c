#include "planted.h"

#include "io/save.h"

void
plant_thread (GString *run, guint node, guint thread)
{
  g_string_append_printf (run, "thread %u 0 %u\n", node, thread);
}

void
plant (GString *run, const char *name, double calls, double seconds)
{
  g_string_append_printf (run, "%s; %.0f 0 %.0f %.0f; %s\n", name, calls, seconds * SECOND, seconds * SECOND,
                          g_str_has_prefix (name, "MPI_") ? "MPI" : "TAU_USER");
}

PpTrial *
plant_series_run (guint n_ranks, double factor)
{
  g_autoptr (GString) run = g_string_new (NULL);
  for (guint rank = 0; rank < n_ranks; rank++)
    {
      plant_thread (run, rank, 0);
      g_string_append_printf (run, "meta Cores; %u\n", 2 * n_ranks);
      plant (run, "solve", 1, factor * 8 / n_ranks);
      plant (run, "setup", 1, factor);
      if (n_ranks > 1)
        plant (run, "MPI_Allreduce()", 1, factor * (n_ranks - 1) / 2);
    }
  return pp_test_trial (run->str);
}

PpSelection *
select_runs (PpTrial *first, ...)
{
  GPtrArray *runs = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_trial_unref);
  va_list arguments;
  va_start (arguments, first);
  for (PpTrial *run = first; run != NULL; run = va_arg (arguments, PpTrial *))
    g_ptr_array_add (runs, run);
  va_end (arguments);

  PpSelection *selection = pp_selection_new (runs->pdata[runs->len - 1]);
  selection->runs = runs;
  return selection;
}

const char *
pack_run (PpTrial *trial, const char *name)
{
  g_autoptr (GError) error = NULL;
  const char *path = pp_test_scratch (name);
  pp_save_ppk (trial, path, &(PpSaveOptions){ 0 }, &error);
  g_assert_no_error (error);
  pp_trial_unref (trial);
  return path;
}
