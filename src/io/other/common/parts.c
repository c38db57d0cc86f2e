#include "io/other/common/parts.h"

#include "io/other/common/tally.h"

#define LINES_PER_REPORT 65536

typedef struct
{
  PpReading *reading;
  PpPartFunc read;
  GArray *starts;   /* the index of each part's first file, then the number of files */
  GPtrArray *parts; /* NULL where it could not be read */
  GHashTable *user_names;
} Run;

static void
thread_free (PpPartThread *self)
{
  g_array_unref (self->samples);
  g_clear_pointer (&self->graph, pp_graph_free);
  g_ptr_array_unref (self->metadata);
  g_free (self);
}

static void
find_rank (PpPart *self, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_auto (GStrv) fields = g_strsplit (name, ".", -1);
  guint64 number;
  for (guint i = 0; fields[i] != NULL; i++)
    if (g_ascii_string_to_unsigned (fields[i], 10, 0, G_MAXINT32, &number, NULL))
      {
        self->rank = number;
        self->ranked = TRUE;
      }
}

static gboolean
is_sequel (const char *path, const char *first)
{
  gsize length = strlen (first);
  return g_str_has_prefix (path, first) && path[length] == '.' && g_ascii_isdigit (path[length + 1]);
}

static GArray *
find_starts (const GPtrArray *paths)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0, first = 0; i <= paths->len; i++)
    if (i == 0 || i == paths->len || !is_sequel (paths->pdata[i], paths->pdata[first]))
      {
        g_array_append_val (starts, i);
        first = i;
      }
  return starts;
}

static const char *const *
get_paths (const Run *run, guint part)
{
  return (const char *const *)run->reading->paths->pdata + g_array_index (run->starts, guint, part);
}

static PpPart *
part_new (const Run *run, guint index)
{
  const char *const *paths = get_paths (run, index);
  PpPart *self = g_new (PpPart, 1);
  *self = (PpPart){ index,
                    index,
                    .sequels = paths + 1,
                    .n_sequels = get_paths (run, index + 1) - paths - 1,
                    .work = &run->reading->work,
                    .stacks = pp_stacks_new (),
                    .metrics = g_array_new (FALSE, FALSE, sizeof (PpMetric)),
                    .threads = g_ptr_array_new_with_free_func ((GDestroyNotify)thread_free),
                    .metadata = g_ptr_array_new_with_free_func (g_free) };
  /* The number in the name of a pipe, /dev/fd/63, is no rank. */
  if (strchr (*paths, '.') != NULL)
    find_rank (self, *paths);
  return self;
}

static void
part_free (PpPart *self)
{
  if (self == NULL)
    return;
  pp_stacks_free (self->stacks);
  g_array_unref (self->metrics);
  g_ptr_array_unref (self->threads);
  g_ptr_array_unref (self->metadata);
  g_free (self->note);
  g_free (self);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpPart, part_free)

guint
pp_part_intern_metric (PpPart *self, PpSpan name, const PpUnit *unit, GError **error)
{
  for (guint m = 0; m < self->metrics->len; m++)
    if (pp_span_is (name, g_array_index (self->metrics, PpMetric, m).name))
      return m;
  if (self->metrics->len == PP_MAX_METRICS)
    {
      pp_fail (error, PP_ERROR_DAMAGED, _ ("There are more metrics than the limit of %d"), PP_MAX_METRICS);
      return PP_NONE;
    }

  g_autofree char *text = pp_span_dup (name);
  PpMetric metric = { pp_arena_copy_text (&self->stacks->routines.known.arena, text),
                      unit != NULL ? *unit : pp_metric_guess_unit (text) };
  g_array_append_val (self->metrics, metric);
  return self->metrics->len - 1;
}

PpPartThread *
pp_part_add_thread (PpPart *self, gint32 thread, gboolean has_graph)
{
  PpPartThread *added = g_new (PpPartThread, 1);
  *added = (PpPartThread){ { self->rank, 0, thread },
                           g_array_new (FALSE, FALSE, sizeof (PpStackSample)),
                           has_graph ? pp_graph_new (self->metrics->len) : NULL,
                           g_ptr_array_new_with_free_func (g_free) };
  g_ptr_array_add (self->threads, added);
  return added;
}

void
pp_part_add_attribute (GPtrArray *metadata, const char *key, PpSpan value)
{
  g_ptr_array_add (metadata, g_strdup (key));
  g_ptr_array_add (metadata, pp_span_dup (pp_span_trim (value)));
}

gboolean
pp_part_read_lines (PpPart *self, PpInput *input, PpLineFunc take, gpointer data, GError **error)
{
  for (guint n = 1;; n++)
    {
      PpSpan line;
      if (!pp_input_read_line (input, &line, error))
        return FALSE;
      if (!take (data, line, error))
        return FALSE;
      if (line.data == NULL)
        return TRUE;
      if (n % LINES_PER_REPORT == 0
          && !pp_work_report (self->work, _ ("Reading"), pp_input_get_fraction (input), error))
        return FALSE;
    }
}

static gboolean
read_part (gsize item, guint worker, gpointer data, GError **error)
{
  Run *run = data;
  g_autoptr (PpPart) part = part_new (run, item);
  g_autoptr (PpInput) opened = item > 0 || run->reading->input == NULL ? pp_input_new () : NULL;
  if (opened != NULL && !pp_input_open (opened, *get_paths (run, item), error))
    return pp_input_prefix_error (opened, error);
  if (!run->read (part, opened != NULL ? opened : run->reading->input, error))
    return FALSE;
  pp_stacks_close (part->stacks);
  run->parts->pdata[item] = g_steal_pointer (&part);
  return TRUE;
}

static gboolean
is_clock (const PpMetric *metric)
{
  return metric->unit.is_time || g_str_equal (metric->unit.label, "cycles");
}

/* Sets the column of the clocks, or of the other metrics. @columns has those of the builder by name. */
static void
add_metrics (PpPart *part, gboolean clocks, PpBuilder *builder, GHashTable *columns)
{
  for (guint m = 0; m < part->metrics->len; m++)
    {
      PpMetric *metric = &g_array_index (part->metrics, PpMetric, m);
      if (is_clock (metric) != clocks)
        continue;
      if (!g_hash_table_contains (columns, metric->name))
        g_hash_table_insert (columns, g_strdup (metric->name),
                             GUINT_TO_POINTER (pp_builder_add_metric (builder, metric->name, &metric->unit)));
      metric->column = GPOINTER_TO_UINT (g_hash_table_lookup (columns, metric->name));
    }
}

static void
feed_metadata (PpFeed *feed, const GPtrArray *metadata)
{
  for (guint i = 0; i < metadata->len; i += 2)
    pp_feed_add_metadata (feed, pp_span (metadata->pdata[i]), pp_span (metadata->pdata[i + 1]));
}

static gboolean
feed_part (gsize item, guint worker, gpointer data, GError **error)
{
  Run *run = data;
  PpPart *part = run->parts->pdata[item];
  if (part == NULL)
    return TRUE;

  g_autofree guint *columns = g_new (guint, part->metrics->len);
  g_autofree PpTallyMetric *metrics = g_new0 (PpTallyMetric, part->metrics->len);
  for (guint m = 0; m < part->metrics->len; m++)
    {
      columns[m] = g_array_index (part->metrics, PpMetric, m).column;
      metrics[m] = (PpTallyMetric){ columns[m], PP_POOL_SUM, part->lacks_callers };
    }

  PpBuilder *builder = run->reading->builder;
  PpFeed *feed = pp_builder_get_feed (builder, worker);
  pp_stacks_publish (part->stacks, builder, run->user_names);
  g_autoptr (PpTally) tally = pp_tally_new (part->stacks, metrics, part->metrics->len, FALSE);
  for (guint t = 0; t < part->threads->len; t++)
    {
      const PpPartThread *thread = part->threads->pdata[t];
      if (!pp_reading_wants (run->reading, thread->id))
        continue;
      for (guint i = 0; i < thread->samples->len; i++)
        {
          const PpStackSample *sample = &g_array_index (thread->samples, PpStackSample, i);
          pp_tally_add (tally, sample->node, sample->metric, sample->value);
        }
      pp_tally_flush (tally, feed);
      if (thread->graph != NULL)
        pp_graph_feed (thread->graph, &part->stacks->routines, columns, builder, feed);
      feed_metadata (feed, part->metadata);
      feed_metadata (feed, thread->metadata);
      pp_feed_end_thread (feed, thread->id);
    }
  return TRUE;
}

gboolean
pp_parts_read (PpReading *reading, PpPartFunc read, GError **error)
{
  g_autoptr (GArray) starts = find_starts (reading->paths);
  guint n = starts->len - 1;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify)part_free);
  g_autoptr (GHashTable) user_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_ptr_array_set_size (parts, n);
  Run run = { reading, read, starts, parts, user_names };
  if (!pp_work_run (&reading->work, _ ("Reading"), n, read_part, &run, error))
    return FALSE;

  const char *last_note = NULL;
  for (guint i = 0; i < n; i++)
    {
      PpPart *part = parts->pdata[i];
      if (part == NULL)
        continue;
      /* The first metric is the one that is shown, which should not depend on which event was sampled first. */
      add_metrics (part, TRUE, reading->builder, columns);
      add_metrics (part, FALSE, reading->builder, columns);
      pp_routines_list_user_names (&part->stacks->routines, user_names);
      if (part->note != NULL && g_strcmp0 (part->note, last_note) != 0)
        pp_reading_note (reading, "%s: %s", *get_paths (&run, i), last_note = part->note);
    }
  return pp_work_run (&reading->work, _ ("Adding up"), n, feed_part, &run, error);
}
