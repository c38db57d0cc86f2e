#include "cli/pprof/report.h"

#include "model/parallel.h"
#include "model/table/sort.h"
#include "model/text.h"

#include <stdio.h>

#define RULE "---------------------------------------------------------------------------------------\n"
#define EVENT_HEADING "NumSamples   MaxValue   MinValue  MeanValue  Std. Dev.  Event Name\n"
/* How many threads are laid out side by side before they are printed. */
#define BATCH 64
/* Room for any double in fixed notation. */
#define FIELD_SIZE 400
/* In place of a number of decimals. */
#define SIX_DIGITS (-1)

typedef struct
{
  const PpListing *listing;
  const PpPprofStyle *style;
  gboolean is_time;
  guint first_thread; /* of the batch */
  GString *texts[BATCH];
} Report;

/* Fields and lines */

/* Twelve columns wide. Times are cut, not rounded. */
static const char *
format_value (const Report *self, double value, char *text)
{
  double milliseconds = value / 1e3;
  if (isnan (value))
    snprintf (text, FIELD_SIZE, "%12s", "-");
  else if (!self->is_time)
    snprintf (text, FIELD_SIZE, self->style->dump ? "%12.4G" : "%11.4G", value);
  else if (self->style->plain_milliseconds)
    snprintf (text, FIELD_SIZE, "%12.*f", (value < 1e5) + (value < 1e4) + (value < 1e3), milliseconds);
  else if (value < 1e3 || value > 1e18)
    snprintf (text, FIELD_SIZE, "%12.3G", milliseconds);
  else
    {
      gint64 seconds = (gint64)milliseconds / 1000;
      int hour = (int)(seconds / 3600), minute = (int)(seconds / 60 % 60), second = (int)(seconds % 60);
      int rest = (int)((gint64)milliseconds % 1000);
      if (hour > 0)
        snprintf (text, FIELD_SIZE, "%2d:%02d:%02d.%03d", hour, minute, second, rest);
      else if (minute > 0)
        snprintf (text, FIELD_SIZE, "%5d:%02d.%03d", minute, second, rest);
      else if (second > 0)
        snprintf (text, FIELD_SIZE, "%8d,%03d", second, rest);
      else
        snprintf (text, FIELD_SIZE, "%12d", rest);
    }
  return text;
}

static double
get_percent (double value, double whole)
{
  return whole > 0 ? value / whole * 100 : 0;
}

/* A field and the space after it. It is a dash where the profiler recorded nothing. */
static void
append_field (GString *out, double value, int width, int decimals)
{
  char text[FIELD_SIZE];
  if (isnan (value))
    snprintf (text, sizeof text, "%*s ", width, "-");
  else if (decimals == SIX_DIGITS)
    snprintf (text, sizeof text, "%*G ", width, value);
  else
    snprintf (text, sizeof text, "%*.*f ", width, decimals, value);
  g_string_append (out, text);
}

static void
append_line (const Report *self, const PpListedRow *row, double whole, const char *name, GString *out)
{
  char text[FIELD_SIZE];
  gboolean is_idle = row->inclusive == 0 && row->exclusive == 0 && !self->style->dump;
  append_field (out, is_idle ? 0 : get_percent (row->inclusive, whole), 5, 1);
  const double values[] = { row->exclusive, row->inclusive };
  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    g_string_append_c (g_string_append (out, is_idle ? "           0" : format_value (self, values[i], text)), ' ');
  append_field (out, row->calls, 11, SIX_DIGITS);
  append_field (out, row->children, 11, SIX_DIGITS);
  append_field (out, is_idle ? 0 : row->inclusive / row->calls, 10, 0);
  g_string_append (out, name);
  g_string_append_c (out, '\n');
}

/* Order */

static double
get_key (const PpListedRow *row, PpValue value)
{
  const double keys[PP_N_VALUES] = {
    [PP_VALUE_EXCLUSIVE] = row->exclusive,
    [PP_VALUE_INCLUSIVE] = row->inclusive,
    [PP_VALUE_EXCLUSIVE_PER_CALL] = row->exclusive / row->calls,
    [PP_VALUE_INCLUSIVE_PER_CALL] = row->inclusive / row->calls,
    [PP_VALUE_CALLS] = row->calls,
    [PP_VALUE_CHILDREN] = row->children,
  };
  return keys[value];
}

/* Rows that tie stay in the order they had. */
static void
sort_rows (const Report *self, GArray *rows, PpValue value)
{
  g_autoptr (GArray) unsorted = g_array_copy (rows);
  g_autofree guint *order = g_new (guint, rows->len);
  g_autofree double *keys = g_new (double, rows->len);
  for (guint i = 0; i < rows->len; i++)
    {
      order[i] = i;
      keys[i] = get_key (&g_array_index (rows, PpListedRow, i), value);
    }
  pp_sort_indices (order, rows->len, keys, !self->style->reverse);
  for (guint i = 0; i < rows->len; i++)
    g_array_index (rows, PpListedRow, i) = g_array_index (unsorted, PpListedRow, order[i]);
}

static const PpFunction *
get_function (const Report *self, guint id)
{
  return pp_trial_get_function (self->listing->trial, self->listing->functions.originals[id]);
}

/* The rows past the limit as one. Inclusive values overlap, and so do call paths and samples with their timers:
 * only the exclusive values of one layer have a sum. */
static PpListedRow
pool_others (const Report *self, const GArray *rows)
{
  PpListedRow others = { 0 };
  for (guint i = self->style->limit; i < rows->len; i++)
    {
      const PpListedRow *row = &g_array_index (rows, PpListedRow, i);
      if (!(get_function (self, row->id)->layer & self->listing->stacked))
        continue;
      pp_accumulate (&others.calls, row->calls);
      pp_accumulate (&others.children, row->children);
      pp_accumulate (&others.exclusive, row->exclusive);
    }
  others.inclusive = others.exclusive;
  return others;
}

/* The form for people */

static void
append_table (const Report *self, PpListedBlock *block, GString *out)
{
  g_string_append (out, self->is_time ? RULE
                            "%Time    Exclusive    Inclusive       #Call      #Subrs  Inclusive Name\n"
                            "              msec   total msec                          usec/call \n" RULE
                                      : RULE "%Time   Exclusive   Inclusive       #Call      #Subrs Count/Call Name\n"
                                             "           counts total counts                            \n" RULE);
  if (!self->style->by_name)
    sort_rows (self, block->rows, self->style->sort);
  for (guint i = 0; i < MIN (block->rows->len, self->style->limit); i++)
    {
      const PpListedRow *row = &g_array_index (block->rows, PpListedRow, i);
      append_line (self, row, block->whole, self->listing->functions.names[row->id], out);
    }

  PpListedRow others = pool_others (self, block->rows);
  if (others.calls > 0)
    append_line (self, &others, block->whole, "-others-", out);
}

/* The form for programs */

static char *
dup_groups (const Report *self, guint id)
{
  g_autofree char *groups
      = pp_trial_dup_function_groups (self->listing->trial, self->listing->functions.originals[id], "|");
  return pp_text_dup_printable (groups);
}

static void
append_dumped_rows (const Report *self, PpListedBlock *block, const char *owner, PpValue value, GString *out)
{
  const char *word = value == PP_VALUE_EXCLUSIVE ? "excl" : "incl";
  sort_rows (self, block->rows, value);
  for (guint i = 0; i < MIN (block->rows->len, self->style->limit); i++)
    {
      const PpListedRow *row = &g_array_index (block->rows, PpListedRow, i);
      const char *name = self->listing->functions.names[row->id];
      g_autofree char *groups = dup_groups (self, row->id);
      g_string_append_printf (out, "%s %u \"%s\" %s %.16G %4.2f GROUP=\"%s\"\n", owner, row->id, name, word,
                              get_key (row, value), get_percent (get_key (row, value), block->whole), groups);
      append_line (self, row, block->whole, name, out);
    }

  PpListedRow others = pool_others (self, block->rows);
  if (others.calls > 0)
    {
      g_string_append_printf (out, "%s  -1 -others- %s %.16G %4.2f\n", owner, word, others.exclusive,
                              get_percent (others.exclusive, block->whole));
      append_line (self, &others, block->whole, "-other-", out);
    }
}

static void
append_dump (const Report *self, PpListedBlock *block, const char *owner, GString *out)
{
  append_dumped_rows (self, block, owner, PP_VALUE_EXCLUSIVE, out);
  append_dumped_rows (self, block, owner, PP_VALUE_INCLUSIVE, out);
}

static void
print_dump_heading (const Report *self)
{
  const PpListing *listing = self->listing;
  g_autofree char *metric = pp_text_dup_printable (pp_trial_get_metric (listing->trial, listing->metric)->name);
  printf ("default.dep\n%u templated_functions_MULTI_%s\n", listing->functions.n, metric);
  puts (self->is_time ? "%time         msec   total msec       #call      #subrs  usec/call name"
                      : "%time       counts total counts       #call      #subrs count/call name");
}

/* Threads and summaries */

static void
append_events (const Report *self, guint thread, const char *owner, GString *out)
{
  if (pp_trial_get_cells (self->listing->trial, (int)thread)->n_events == 0)
    return;

  PpThreadId id = pp_trial_get_thread_id (self->listing->trial, thread);
  if (self->style->dump)
    g_string_append_printf (out, "%u userevents\n" EVENT_HEADING, self->listing->events.n);
  else
    g_string_append_printf (out, RULE "\nUSER EVENTS Profile :NODE %d, CONTEXT %d, THREAD %d\n" RULE EVENT_HEADING RULE,
                            id.node, id.context, id.thread);

  g_autoptr (GArray) events = pp_listing_dup_events (self->listing, thread);
  for (guint i = 0; i < events->len; i++)
    {
      const PpListedEvent *event = &g_array_index (events, PpListedEvent, i);
      const PpSamples *samples = &event->samples;
      const char *name = self->listing->events.names[event->id];
      double deviation = pp_samples_get_deviation (samples);
      if (self->style->dump)
        g_string_append_printf (out, "userevent %s %u \"%s\" %#.16G %#.16G %#.16G %#.16G %#.16G\n", owner, event->id,
                                name, samples->count, samples->max, samples->min, samples->mean, deviation);
      g_string_append_printf (out, "%10.4G %10.4G %10.4G %10.4G %10.4G  %s\n", samples->count, samples->max,
                              samples->min, samples->mean, deviation, name);
    }
  if (!self->style->dump)
    g_string_append (out, RULE);
}

static void
lay_out_thread (gsize item, guint worker, gpointer data)
{
  Report *self = data;
  guint thread = self->first_thread + item;
  GString *out = self->texts[item] = g_string_new (NULL);
  PpThreadId id = pp_trial_get_thread_id (self->listing->trial, thread);
  g_autofree char *owner = g_strdup_printf ("%d,%d,%d", id.node, id.context, id.thread);
  g_auto (PpListedBlock) block = pp_listing_get_block (self->listing, (int)thread);
  if (self->style->dump)
    append_dump (self, &block, owner, out);
  else
    {
      g_string_append_printf (out, "\nNODE %d;CONTEXT %d;THREAD %d:\n", id.node, id.context, id.thread);
      append_table (self, &block, out);
    }
  append_events (self, thread, owner, out);
}

static void
print_and_free (GString *text)
{
  fwrite (text->str, 1, text->len, stdout);
  g_string_free (text, TRUE);
}

static void
print_threads (Report *self)
{
  guint n_threads = pp_trial_get_n_threads (self->listing->trial);
  for (; self->first_thread < n_threads && !ferror (stdout); self->first_thread += BATCH)
    {
      guint n = MIN (BATCH, n_threads - self->first_thread);
      pp_parallel_for (n, lay_out_thread, self);
      for (guint i = 0; i < n; i++)
        print_and_free (self->texts[i]);
    }
}

static void
print_summary (const Report *self, PpSummary summary, const char *title, const char *owner)
{
  GString *out = g_string_new (NULL);
  g_auto (PpListedBlock) block = pp_listing_get_block (self->listing, summary);
  if (self->style->dump)
    {
      /* TAU's pprof makes the mean out of the sorted total, which decides the order of ties. */
      if (summary == PP_THREAD_MEAN)
        sort_rows (self, block.rows, PP_VALUE_INCLUSIVE);
      append_dump (self, &block, owner, out);
    }
  else
    {
      g_string_append_printf (out, "\nFUNCTION SUMMARY (%s):\n", title);
      append_table (self, &block, out);
    }
  print_and_free (out);
}

void
pp_pprof_print_report (const PpListing *listing, const PpPprofStyle *style)
{
  Report report = { listing, style, pp_trial_get_metric (listing->trial, listing->metric)->unit.is_time };
  if (style->dump)
    print_dump_heading (&report);
  if (!style->only_summaries)
    print_threads (&report);
  if (pp_trial_get_n_threads (listing->trial) == 1 && !style->only_summaries && !style->dump)
    return;

  print_summary (&report, PP_THREAD_TOTAL, "total", "t");
  if (style->extremes)
    {
      print_summary (&report, PP_THREAD_MIN, "min", "<");
      print_summary (&report, PP_THREAD_MAX, "max", ">");
    }
  print_summary (&report, PP_THREAD_MEAN, "mean", "m");
}
