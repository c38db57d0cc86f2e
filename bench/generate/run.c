#include "run.h"

#define N_SHARED_KEYS 52
#define RANKS_PER_HOST 64
#define TYPICAL_DEPTH 7

static const char *const verbs[] = { "compute", "update", "exchange", "solve", "pack", "reduce", "apply", "advect" };
static const char *const nouns[] = { "flux", "halo", "stress", "particles", "field", "mesh", "tracer", "residual" };
static const char *const mpi_calls[] = { "MPI_Allreduce()  ", "MPI_Wait()  ", "MPI_Isend()  ", "MPI_Barrier()  " };

/* SplitMix64: GRand takes longer to seed than a small thread takes to make. */
static double
draw (guint64 *state)
{
  guint64 z = *state += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return (double)((z ^ z >> 31) >> 11) * 0x1p-53;
}

#define PICK(state, list) (list)[(gsize)(draw (state) * (int)G_N_ELEMENTS (list))]

const char *
bench_get_metric_name (guint metric)
{
  static const char *const names[BENCH_MAX_METRICS]
      = { "TIME", "PAPI_FP_INS", "PAPI_TOT_INS", "PAPI_TOT_CYC", "PAPI_L1_DCM" };
  return names[metric];
}

static BenchFunction
make_timer (guint timer, guint64 *random)
{
  BenchFunction function = { NULL, "TAU_USER", PP_NONE, timer };
  guint line = 1 + draw (random) * 3000, length = draw (random) * 200;
  const char *verb = PICK (random, verbs), *noun = PICK (random, nouns);
  if (timer == 0)
    function.name = g_strdup (".TAU application");
  else if (timer <= G_N_ELEMENTS (mpi_calls))
    function = (BenchFunction){ g_strdup (mpi_calls[timer - 1]), "MPI", PP_NONE, timer };
  else
    function.name = g_strdup_printf ("void %s_%s_%u(double *, int) C [{%s.c} {%u,1}-{%u,1}]", verb, noun, timer, noun,
                                     line, line + length);
  return function;
}

/* Callers are drawn from all the paths so far, and more often from the deeper ones. */
static BenchFunction
make_path (const BenchRun *run, guint index, guint *depths, GHashTable *taken, guint64 *random)
{
  guint n_timers = run->settings.timers;
  for (;;)
    {
      guint choice = n_timers - 1 + (guint)(draw (random) * (index - n_timers + 1));
      guint parent = choice < n_timers ? 0 : choice, timer = 1 + (guint)(draw (random) * (n_timers - 1));
      while (depths[parent] > TYPICAL_DEPTH && draw (random) < 0.6)
        parent = run->functions[parent].parent;

      gboolean recursive = FALSE;
      for (guint f = parent; f != PP_NONE; f = run->functions[f].parent)
        recursive |= run->functions[f].timer == timer;
      gboolean below_mpi = parent != 0 && run->functions[parent].timer <= G_N_ELEMENTS (mpi_calls);
      if (recursive || below_mpi || !g_hash_table_add (taken, GSIZE_TO_POINTER ((gsize)parent * n_timers + timer)))
        continue;

      depths[index] = depths[parent] + 1;
      return (BenchFunction){ g_strconcat (run->functions[parent].name, " => ", run->functions[timer].name, NULL),
                              timer <= G_N_ELEMENTS (mpi_calls) ? "TAU_CALLPATH|MPI" : "TAU_CALLPATH|TAU_USER", parent,
                              timer };
    }
}

BenchRun *
bench_run_new (const BenchSettings *settings)
{
  BenchRun *self = g_new0 (BenchRun, 1);
  self->settings = *settings;
  self->n_functions = settings->timers + settings->paths;
  self->functions = g_new0 (BenchFunction, self->n_functions);
  self->width = PP_COLUMN_EXCLUSIVE (settings->metrics);

  guint64 random = settings->seed;
  g_autofree guint *depths = g_new0 (guint, self->n_functions);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  for (guint f = 0; f < self->n_functions; f++)
    {
      BenchFunction *function = &self->functions[f];
      *function = (int)f < settings->timers ? make_timer (f, &random) : make_path (self, f, depths, taken, &random);
      function->cost = pow (10, 1 + 6 * pow (draw (&random), 2));
      function->calls = ceil (pow (10, 4 * draw (&random)));
    }

  self->shared_metadata = g_ptr_array_new_with_free_func (g_free);
  for (guint k = 0; k < N_SHARED_KEYS && !settings->bare; k++)
    {
      g_ptr_array_add (self->shared_metadata, g_strdup_printf ("TAU_SETTING_NUMBER_%u", k));
      g_ptr_array_add (self->shared_metadata, g_strdup (k % 4 == 0 ? "/opt/site/software/lib/libmeasure.so" : "off"));
    }
  return self;
}

void
bench_run_free (BenchRun *self)
{
  for (guint f = 0; f < self->n_functions; f++)
    g_free (self->functions[f].name);
  g_free (self->functions);
  g_ptr_array_unref (self->shared_metadata);
  g_free (self);
}

static void
measure (const BenchRun *run, const BenchFunction *function, double *row, guint64 *random)
{
  gboolean fractional = (int)(function->timer * 37 % 100) < run->settings.fractional;
  row[PP_COLUMN_CALLS] = ceil (function->calls * (draw (random) < 0.8 ? 1 : 0.5 + draw (random)));
  for (int m = 0; m < run->settings.metrics; m++)
    {
      double value = function->cost * (0.8 + 0.4 * draw (random)) * (m == 0 ? 1 : (function->timer % 9 + 1) * 90 * m);
      row[PP_COLUMN_EXCLUSIVE (m)] = m == 0 && fractional ? value : round (value);
      row[PP_COLUMN_INCLUSIVE (m)] += row[PP_COLUMN_EXCLUSIVE (m)];
    }
}

/* From the leaves up, so that callers are present and include their callees. */
static void
fill_rows (BenchThread *self, const BenchRun *run, guint64 *random)
{
  gboolean flat = run->settings.paths == 0;
  /* In a tree, about half of the rows are there because a callee is. */
  double share = run->settings.present / 100.0, chance = flat ? share : share * (0.42 + 0.58 * share);
  for (guint f = run->n_functions; f-- > 0;)
    {
      const BenchFunction *function = &run->functions[f];
      double *row = bench_thread_get_row (self, run, f);
      gboolean is_sum = !flat && f > 0 && function->parent == PP_NONE;
      if (is_sum || (f > 0 && row[PP_COLUMN_CHILDREN] == 0 && draw (random) >= chance))
        continue;
      measure (run, function, row, random);
      if (f == 0)
        {
          row[PP_COLUMN_CALLS] = 1;
          continue;
        }

      double *caller = bench_thread_get_row (self, run, flat ? 0 : function->parent);
      caller[PP_COLUMN_CHILDREN] += row[PP_COLUMN_CALLS];
      for (int m = 0; m < run->settings.metrics; m++)
        caller[PP_COLUMN_INCLUSIVE (m)] += row[PP_COLUMN_INCLUSIVE (m)];
      for (guint column = 0; column < run->width && !flat; column++)
        bench_thread_get_row (self, run, function->timer)[column] += row[column];
    }
}

static void
add_messages (BenchThread *self, const BenchRun *run, guint rank, guint64 *random)
{
  for (int peer = 0, distance = 1; peer < run->settings.peers; peer++, distance += peer * peer)
    {
      double count = ceil (1000 * draw (random)), size = 8 << peer % 12;
      BenchEvent event = { .samples = { count, 1.5 * size, 0.5 * size, size, count * size * size * 1.1 } };
      g_snprintf (event.name, sizeof event.name, "Message size sent to node %u",
                  (rank + distance) % run->settings.threads);
      g_array_append_val (self->events, event);
    }
}

static void
add_metadata (BenchThread *self, const char *key, const char *prefix, guint64 number)
{
  g_ptr_array_add (self->metadata, g_strdup (key));
  g_ptr_array_add (self->metadata, g_strdup_printf ("%s%" G_GUINT64_FORMAT, prefix, number));
}

BenchThread *
bench_thread_new (const BenchRun *run, guint rank)
{
  BenchThread *self = g_new (BenchThread, 1);
  *self = (BenchThread){ g_new0 (double, (gsize)run->n_functions * run->width),
                         g_array_new (FALSE, FALSE, sizeof (BenchEvent)), g_ptr_array_new_with_free_func (g_free) };
  guint64 random = (guint64)run->settings.seed << 32 | rank;
  random = draw (&random) * 0x1p63;
  fill_rows (self, run, &random);
  add_messages (self, run, rank, &random);

  add_metadata (self, "Hostname", "nid", rank / RANKS_PER_HOST);
  if (run->settings.bare)
    return self;
  for (guint i = 0; i < run->shared_metadata->len; i++)
    g_ptr_array_add (self->metadata, g_strdup (run->shared_metadata->pdata[i]));
  add_metadata (self, "Starting Timestamp", "", 1800000000000000 + (guint64)(1e6 * draw (&random)));
  add_metadata (self, "Ending Timestamp", "", 1800000900000000 + (guint64)(1e6 * draw (&random)));
  add_metadata (self, "pid", "", 1000 + (guint64)(1e5 * draw (&random)));
  return self;
}

void
bench_thread_free (BenchThread *self)
{
  g_free (self->rows);
  g_array_unref (self->events);
  g_ptr_array_unref (self->metadata);
  g_free (self);
}
