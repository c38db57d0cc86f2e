/* A run with call paths as the other profilers write it: a folder with a text file for each rank. */
#include "tree.h"
#include "writers.h"

/* Microseconds of a routine's own time for each of perf's samples, past the first. */
#define PERF_PERIOD 2e6

typedef struct
{
  const BenchTree *tree;
  const BenchThread *thread;
  FILE *file;
} Rank;

static double
get (const Rank *self, guint function, gsize column)
{
  return bench_thread_get_row (self->thread, self->tree->run, function)[column];
}

#define CALLS(self, function) get ((self), (function), PP_COLUMN_CALLS)
#define OWN_TIME(self, function) get ((self), (function), PP_COLUMN_EXCLUSIVE (0))
#define WHOLE_TIME(self, function) get ((self), (function), PP_COLUMN_INCLUSIVE (0))

static void
write_ranks (const BenchRun *run, const char *folder, const char *prefix, const char *suffix,
             void (*write) (const Rank *))
{
  g_auto (BenchTree) tree = bench_tree_make (run);
  for (int rank = 0; rank < run->settings.threads; rank++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%s.%d%s", folder, prefix, rank, suffix);
      g_autoptr (BenchThread) thread = bench_thread_new (run, rank);
      FILE *file = bench_open (path);
      write (&(Rank){ &tree, thread, file });
      bench_close (file);
    }
}

static void
write_stack (const Rank *self, guint function)
{
  guint parent = self->tree->run->functions[function].parent;
  if (parent != PP_NONE)
    write_stack (self, parent);
  fprintf (self->file, "%s%s", parent != PP_NONE ? ";" : "", bench_tree_get_name (self->tree, function));
}

static void
write_folded (const Rank *self)
{
  for (guint i = 0; i < self->tree->n; i++)
    if (CALLS (self, self->tree->order[i]) > 0)
      {
        write_stack (self, self->tree->order[i]);
        fprintf (self->file, " %.0f\n", OWN_TIME (self, self->tree->order[i]));
      }
}

static void
write_perf (const Rank *self)
{
  const BenchFunction *functions = self->tree->run->functions;
  for (guint i = 0; i < self->tree->n; i++)
    {
      double time = OWN_TIME (self, self->tree->order[i]);
      for (guint n = ceil (time / PERF_PERIOD), sample = 0; sample < n; sample++)
        {
          fprintf (self->file, "app  4711  %u.%06u: %10.0f cpu-clock: \n", i, sample, 1000 * time / n);
          for (guint f = self->tree->order[i]; f != PP_NONE; f = functions[f].parent)
            fprintf (self->file, "\t%16x %s+0x%x (/opt/app/bin/app)\n", 0x1000 * functions[f].timer,
                     bench_tree_get_name (self->tree, f), f % 256);
          fputc ('\n', self->file);
        }
    }
}

/* A routine comes again for each of its paths, which readers add up. */
static void
write_callgrind (const Rank *self)
{
  const BenchTree *tree = self->tree;
  fputs ("# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\npositions: line\nevents: Ir\n\nfl=(1) app.c\n",
         self->file);
  for (int t = 0; t < tree->run->settings.timers; t++)
    if (CALLS (self, t) > 0)
      fprintf (self->file, "fn=(%d) %s\n", t, tree->names[t]);
  for (guint i = 0; i < tree->n; i++)
    {
      guint f = tree->order[i];
      if (CALLS (self, f) > 0)
        fprintf (self->file, "\nfn=(%u)\n%u %.0f\n", tree->run->functions[f].timer, i, OWN_TIME (self, f));
      for (guint child = tree->first_child[f]; child != 0; child = tree->next_sibling[child])
        if (CALLS (self, child) > 0)
          fprintf (self->file, "cfn=(%u)\ncalls=%.0f 1\n+1 %.0f\n", tree->run->functions[child].timer,
                   CALLS (self, child), WHOLE_TIME (self, child));
    }
  fprintf (self->file, "\ntotals: %.0f\n", WHOLE_TIME (self, 0));
}

static void
write_gprof_call (const Rank *self, guint path, guint named)
{
  guint timer = self->tree->run->functions[path].timer;
  g_autofree char *calls = g_strdup_printf ("%7.0f/%.0f", CALLS (self, path), CALLS (self, timer));
  fprintf (self->file, "%12s %7.2f %7.2f %-15s     %s [%u]\n", "", OWN_TIME (self, path) / 1e6,
           (WHOLE_TIME (self, path) - OWN_TIME (self, path)) / 1e6, calls, self->tree->names[named], named + 1);
}

static void
write_gprof (const Rank *self)
{
  const BenchRun *run = self->tree->run;
  guint n_timers = run->settings.timers;
  /* Lists of the paths that end in each timer, which start at the timer. */
  g_autofree guint *next = g_new0 (guint, run->n_functions);
  for (guint f = n_timers; f < run->n_functions; f++)
    if (CALLS (self, f) > 0)
      {
        next[f] = next[run->functions[f].timer];
        next[run->functions[f].timer] = f;
      }

  fputs ("\t\t\tCall graph\n\n\ngranularity: each sample hit covers 2 byte(s)\n\nindex % time    self  children    "
         "called     name\n",
         self->file);
  for (guint t = 0; t < n_timers; t++)
    {
      if (CALLS (self, t) == 0)
        continue;
      for (guint f = next[t]; f != 0; f = next[f])
        write_gprof_call (self, f, run->functions[run->functions[f].parent].timer);
      g_autofree char *index = g_strdup_printf ("[%u]", t + 1);
      fprintf (self->file, "%-6s %5.1f %7.2f %7.2f %7.0f         %s %s\n", index,
               100 * WHOLE_TIME (self, t) / WHOLE_TIME (self, 0), OWN_TIME (self, t) / 1e6,
               (WHOLE_TIME (self, t) - OWN_TIME (self, t)) / 1e6, CALLS (self, t), self->tree->names[t], index);
      guint f = t;
      do
        for (guint child = self->tree->first_child[f]; child != 0; child = self->tree->next_sibling[child])
          if (CALLS (self, child) > 0)
            write_gprof_call (self, child, run->functions[child].timer);
      while ((f = next[f]) != 0);
      fputs ("-----------------------------------------------\n", self->file);
    }
}

/* Each path is a timer of its own, so that none has several parents. */
static void
write_gptl (const Rank *self)
{
  const int width = 100;
  fprintf (self->file,
           "GPTL was built without threading\n\nStats for thread 0:\n%*s Called  Recurse Wallclock max       min\n",
           width + 2, "");
  for (guint i = 0; i < self->tree->n; i++)
    {
      guint f = self->tree->order[i];
      int indent = 2 * self->tree->depths[f];
      g_autofree char *name = g_strdup_printf ("%s_%u", bench_tree_get_name (self->tree, f), f);
      double each = WHOLE_TIME (self, f) / 1e6 / CALLS (self, f);
      if (CALLS (self, f) > 0)
        fprintf (self->file, "  %*s%-*s %8.0f    -   %9.3f %9.3f %9.3f\n", indent, "", width - indent, name,
                 CALLS (self, f), WHOLE_TIME (self, f) / 1e6, each, each);
    }
  fputs ("\nOverhead sum = 0 wallclock seconds\nTotal calls  = 0\n", self->file);
}

void
bench_write_folded (const BenchRun *run, const char *path)
{
  write_ranks (run, path, "app", ".folded", write_folded);
}

void
bench_write_perf (const BenchRun *run, const char *path)
{
  write_ranks (run, path, "perf", ".txt", write_perf);
}

void
bench_write_callgrind (const BenchRun *run, const char *path)
{
  write_ranks (run, path, "callgrind.out", "", write_callgrind);
}

void
bench_write_gprof (const BenchRun *run, const char *path)
{
  write_ranks (run, path, "gprof", ".txt", write_gprof);
}

void
bench_write_gptl (const BenchRun *run, const char *path)
{
  write_ranks (run, path, "timing", "", write_gptl);
}
