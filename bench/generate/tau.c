/* TAU's text profiles and merged XML, and the packed form for runs too large to write as text. */

#include "writers.h"

#include "io/save.h"
#include "model/parallel.h"

typedef struct
{
  const BenchRun *run;
  const char *path;
} Folder;

/* As TAU's %.16G, which is slow on whole numbers. */
static void
put_numbers (FILE *out, const double *numbers, guint n)
{
  for (guint i = 0; i < n; i++)
    if (numbers[i] == floor (numbers[i]) && numbers[i] < 1e16)
      fprintf (out, " %lld", (long long)numbers[i]);
    else
      fprintf (out, " %.16G", numbers[i]);
}

static void
put_samples (FILE *out, const PpSamples *samples)
{
  put_numbers (out, (const double[]){ samples->count, samples->max, samples->min, samples->mean, samples->sum_squares },
               5);
  fputc ('\n', out);
}

static void
put_metadata (FILE *out, const BenchThread *thread, const char *between)
{
  fprintf (out, "<metadata>%s", between);
  for (guint i = 0; i < thread->metadata->len; i += 2)
    fprintf (out, "<attribute><name>%s</name>%s<value>%s</value></attribute>%s", (char *)thread->metadata->pdata[i],
             between, (char *)thread->metadata->pdata[i + 1], between);
  fputs ("</metadata>\n", out);
}

static void
put_profile (FILE *out, const BenchRun *run, const BenchThread *thread, guint metric)
{
  guint n_rows = 0;
  for (guint f = 0; f < run->n_functions; f++)
    n_rows += bench_thread_get_row (thread, run, f)[PP_COLUMN_CALLS] > 0;
  fprintf (out, "%u templated_functions_MULTI_%s\n# Name Calls Subrs Excl Incl ProfileCalls # ", n_rows,
           bench_get_metric_name (metric));
  put_metadata (out, thread, "");

  for (guint f = 0; f < run->n_functions; f++)
    {
      const double *row = bench_thread_get_row (thread, run, f);
      if (row[PP_COLUMN_CALLS] == 0)
        continue;
      fprintf (out, "\"%s\"", run->functions[f].name);
      put_numbers (out, row, 2);
      put_numbers (out, row + PP_COLUMN_EXCLUSIVE (metric), 2);
      fprintf (out, " 0 GROUP=\"%s\" \n", run->functions[f].groups);
    }

  fprintf (out, "0 aggregates\n%u userevents\n# eventname numevents max min mean sumsqr\n", thread->events->len);
  for (guint e = 0; e < thread->events->len; e++)
    {
      fprintf (out, "\"%s\"", g_array_index (thread->events, BenchEvent, e).name);
      put_samples (out, &g_array_index (thread->events, BenchEvent, e).samples);
    }
}

static void
write_rank (gsize rank, guint worker, gpointer data)
{
  const Folder *folder = data;
  const BenchRun *run = folder->run;
  g_autoptr (BenchThread) thread = bench_thread_new (run, rank);
  for (int m = 0; m < run->settings.metrics; m++)
    {
      gboolean several = run->settings.metrics > 1;
      g_autofree char *path = g_strdup_printf ("%s/%s%s/profile.%zu.0.0", folder->path, several ? "MULTI__" : ".",
                                               several ? bench_get_metric_name (m) : "", rank);
      FILE *out = bench_open (path);
      put_profile (out, run, thread, m);
      bench_close (out);
    }
}

void
bench_write_raw (const BenchRun *run, const char *path)
{
  pp_parallel_for (run->settings.threads, write_rank, &(Folder){ run, path });
}

static void
put_metrics (FILE *out, const BenchRun *run)
{
  for (int m = 0; m < run->settings.metrics; m++)
    fprintf (out, "<metric id=\"%d\"><name>%s</name>\n<units>unknown</units>\n</metric>\n", m,
             bench_get_metric_name (m));
}

static void
put_xml_thread (FILE *out, const BenchRun *run, guint rank)
{
  g_autoptr (BenchThread) thread = bench_thread_new (run, rank);
  fprintf (out, "<profile_xml>\n<thread id=\"%u.0.0.1\" node=\"%u\" context=\"0\" thread=\"0\">\n", rank, rank);
  put_metadata (out, thread, "\n");
  fprintf (out, "</thread>\n<definitions thread=\"%u.0.0.1\">\n", rank);
  put_metrics (out, run);
  fprintf (out, "</definitions>\n<profile thread=\"%u.0.0.1\">\n<interval_data metrics=\"", rank);
  for (int m = 0; m < run->settings.metrics; m++)
    fprintf (out, "%d ", m);
  fputs ("\">\n", out);
  for (guint f = 0; f < run->n_functions; f++)
    if (bench_thread_get_row (thread, run, f)[PP_COLUMN_CALLS] > 0)
      {
        fprintf (out, "%u", f);
        put_numbers (out, bench_thread_get_row (thread, run, f), run->width);
        fputs (" \n", out);
      }
  fputs ("</interval_data>\n<atomic_data>\n</atomic_data>\n</profile>\n</profile_xml>\n", out);
  fputc ('\0', out);
}

/* Without user events. As in TAU, rank 0 comes last. */
void
bench_write_xml (const BenchRun *run, const char *path)
{
  FILE *out = bench_open (path);
  fputs ("<profile_xml>\n<definitions thread=\"*\">\n", out);
  put_metrics (out, run);
  for (guint f = 0; f < run->n_functions; f++)
    {
      g_autofree char *name = g_markup_escape_text (run->functions[f].name, -1);
      fprintf (out, "<event id=\"%u\"><name>%s</name><group>%s</group></event>\n", f, name, run->functions[f].groups);
    }
  fputs ("</definitions>\n</profile_xml>\n", out);
  for (int i = 1; i <= run->settings.threads; i++)
    put_xml_thread (out, run, i % run->settings.threads);
  bench_close (out);
}

typedef struct
{
  const BenchRun *run;
  PpBuilder *builder;
  guint *functions; /* the builder's numbers */
} Packing;

static void
feed_rank (gsize rank, guint worker, gpointer data)
{
  const Packing *packing = data;
  const BenchRun *run = packing->run;
  PpFeed *feed = pp_builder_get_feed (packing->builder, worker);
  g_autoptr (BenchThread) thread = bench_thread_new (run, rank);
  for (guint f = 0; f < run->n_functions; f++)
    if (bench_thread_get_row (thread, run, f)[PP_COLUMN_CALLS] > 0)
      memcpy (pp_feed_get_row (feed, packing->functions[f]), bench_thread_get_row (thread, run, f),
              run->width * sizeof (double));
  for (guint e = 0; e < thread->events->len; e++)
    {
      const BenchEvent *event = &g_array_index (thread->events, BenchEvent, e);
      pp_feed_add_samples (feed, pp_feed_find_event (feed, pp_span (event->name)), &event->samples);
    }
  for (guint i = 0; i < thread->metadata->len; i += 2)
    pp_feed_add_metadata (feed, pp_span (thread->metadata->pdata[i]), pp_span (thread->metadata->pdata[i + 1]));
  pp_feed_end_thread (feed, (PpThreadId){ rank });
}

void
bench_write_ppk (const BenchRun *run, const char *path)
{
  g_autoptr (PpBuilder) builder = pp_builder_new ();
  g_autofree guint *functions = g_new (guint, run->n_functions);
  for (int m = 0; m < run->settings.metrics; m++)
    pp_builder_add_metric (builder, bench_get_metric_name (m), NULL);
  for (guint f = 0; f < run->n_functions; f++)
    functions[f]
        = pp_builder_add_function (builder, pp_span (run->functions[f].name), pp_span (run->functions[f].groups));
  pp_parallel_for (run->settings.threads, feed_rank, &(Packing){ run, builder, functions });

  g_autoptr (GError) error = NULL;
  g_autoptr (PpTrial) trial = pp_builder_finish (builder, "", &error);
  if (trial == NULL || !pp_save_ppk (trial, path, &(PpSaveOptions){ .overwrite = TRUE }, &error))
    g_error ("%s", error->message);
}
