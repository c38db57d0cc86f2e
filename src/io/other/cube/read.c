/* Cube 4 profiles, as Score-P and Scalasca write them: a tar archive with anchor.xml and two files for each metric. */
#include "io/gzip.h"
#include "io/other/cube/values.h"
#include "model/parallel.h"

/* Their values share the lines of the processor's cache. */
#define LOCATIONS_PER_TASK 8

typedef struct
{
  PpCubeValues values;
  gboolean is_calls;
  guint metric;  /* in the tally, if it is neither calls nor samples */
  double factor; /* to our unit */
  guint *events; /* by row, if it is samples */
} Source;

typedef struct
{
  PpReading *reading;
  const PpCubeAnchor *anchor;
  GArray *sources;
  GArray *metrics; /* PpTallyMetric */
  gboolean has_calls;
  PpTally **tallies; /* by worker */
} Cube;

static void
source_clear (Source *self)
{
  pp_cube_values_clear (&self->values);
  g_free (self->events);
}

static const PpCubeCall *
get_call (const Cube *self, guint call)
{
  return &g_array_index (self->anchor->calls, PpCubeCall, call);
}

static PpUnit
get_unit (const PpCubeMetric *metric)
{
  const char *name = metric->unit != NULL ? metric->unit : "";
  PpUnit guessed = pp_metric_guess_unit (metric->name);
  if (g_str_equal (name, "sec"))
    return pp_unit_time;
  if (g_ascii_strncasecmp (name, "byte", strlen ("byte")) == 0)
    return pp_unit_bytes;
  return guessed.is_time || !guessed.additive ? (PpUnit){ "counts", FALSE, TRUE } : guessed;
}

static void
add_metric (Cube *self, Source *source)
{
  PpUnit unit = get_unit (source->values.metric);
  unit.additive = source->values.type->pool == PP_POOL_SUM;
  PpTallyMetric metric = { pp_builder_add_metric (self->reading->builder, source->values.metric->name, &unit),
                           source->values.type->pool };
  source->metric = self->metrics->len;
  source->factor = unit.is_time ? 1e6 : 1;
  g_array_append_val (self->metrics, metric);
}

/* As TAU names a context event: "Heap : main => solve". */
static guint
add_event (const Cube *self, const char *metric, guint node)
{
  const PpStacks *stacks = self->anchor->stacks;
  g_autoptr (GPtrArray) path = g_ptr_array_new ();
  for (; node != PP_NONE; node = pp_stacks_get_node (stacks, node)->parent)
    g_ptr_array_add (path, (gpointer)stacks->routines.at[pp_stacks_get_node (stacks, node)->routine].name);
  g_autoptr (GString) name = g_string_new (metric);
  for (guint i = path->len; i-- > 0;)
    g_string_append (g_string_append (name, i + 1 == path->len ? " : " : " => "), path->pdata[i]);
  return pp_builder_add_event (self->reading->builder, pp_span_of_string (name));
}

static void
register_source (Cube *self, Source *source)
{
  const PpCubeValues *values = &source->values;
  if (values->type->encoding == PP_CUBE_SAMPLES)
    {
      source->events = g_new (guint, values->n_rows + 1);
      for (guint row = 0; row < values->n_rows; row++)
        source->events[row] = add_event (self, values->metric->name, get_call (self, values->calls[row])->node);
    }
  else if (g_strcmp0 (values->metric->unique_name, "visits") == 0)
    self->has_calls = source->is_calls = TRUE;
  else
    add_metric (self, source);
}

static void
note_if_stored (const Cube *self, const PpCubeMetric *metric, GHashTable *archive)
{
  g_autofree char *member = g_strconcat (metric->id, ".data", NULL);
  if (pp_cube_archive_get (archive, member).data != NULL)
    pp_reading_note (self->reading, _ ("%s: The metric “%s” is left out, since its type cannot be read."),
                     pp_input_get_path (self->reading->input), metric->name != NULL ? metric->name : metric->id);
}

static gboolean
read_sources (Cube *self, GHashTable *archive, GError **error)
{
  for (guint m = 0; m < self->anchor->metrics->len; m++)
    {
      const PpCubeMetric *metric = &g_array_index (self->anchor->metrics, PpCubeMetric, m);
      Source source = { { metric, pp_cube_find_type (metric) }, .factor = 1 };
      if (source.values.type == NULL)
        {
          note_if_stored (self, metric, archive);
          continue;
        }
      g_array_append_val (self->sources, source);
      Source *added = &g_array_index (self->sources, Source, self->sources->len - 1);
      if (!pp_cube_values_read (&added->values, self->anchor, archive, error))
        return FALSE;
      register_source (self, added);
    }
  return TRUE;
}

static inline void
add_value (PpTally *tally, const Source *source, guint node, double value)
{
  if (source->is_calls)
    pp_tally_add_calls (tally, node, value);
  else
    pp_tally_add (tally, node, source->metric, value);
}

/* Where all is zero, the thread never was. */
static void
tally_source (const Cube *self, const Source *source, guint column, PpTally *tally)
{
  const PpCubeValues *values = &source->values;
  gboolean is_within_caller = values->inclusive && values->type->pool == PP_POOL_SUM;
  for (guint row = 0; row < values->n_rows; row++)
    {
      double value = pp_cube_values_get (values, row, column) * source->factor;
      if (value == 0 || !isfinite (value))
        continue;
      const PpCubeCall *call = get_call (self, values->calls[row]);
      add_value (tally, source, call->node, value);
      if (is_within_caller && call->parent != PP_NONE)
        add_value (tally, source, get_call (self, call->parent)->node, -value);
    }
}

static void
feed_events (const Source *source, guint column, PpFeed *feed)
{
  for (guint row = 0; row < source->values.n_rows; row++)
    {
      PpSamples samples = pp_cube_values_get_samples (&source->values, row, column);
      if (samples.count > 0)
        pp_feed_add_samples (feed, source->events[row], &samples);
    }
}

static void
feed_location (const Cube *self, const PpCubeLocation *location, PpTally *tally, PpFeed *feed)
{
  for (guint s = 0; s < self->sources->len; s++)
    {
      const Source *source = &g_array_index (self->sources, Source, s);
      if (source->events != NULL)
        feed_events (source, location->column, feed);
      else
        tally_source (self, source, location->column, tally);
    }
  pp_tally_flush (tally, feed);
  if (location->host != NULL)
    pp_feed_add_metadata (feed, pp_span ("Hostname"), pp_span (location->host));
  if (location->name != NULL)
    pp_feed_add_metadata (feed, pp_span ("Thread Name"), pp_span (location->name));
  pp_feed_end_thread (feed, location->id);
}

static gboolean
feed_task (gsize task, guint worker, gpointer data, GError **error)
{
  Cube *self = data;
  const GArray *locations = self->anchor->locations;
  if (self->tallies[worker] == NULL)
    self->tallies[worker]
        = pp_tally_new (self->anchor->stacks, (gconstpointer)self->metrics->data, self->metrics->len, self->has_calls);
  for (gsize i = task * LOCATIONS_PER_TASK; i < MIN ((task + 1) * LOCATIONS_PER_TASK, locations->len); i++)
    {
      const PpCubeLocation *location = &g_array_index (locations, PpCubeLocation, i);
      if (pp_reading_wants (self->reading, location->id))
        feed_location (self, location, self->tallies[worker], pp_builder_get_feed (self->reading->builder, worker));
    }
  return TRUE;
}

static PpCubeAnchor *
read_anchor (GHashTable *archive, PpBuilder *builder, GError **error)
{
  PpSpan xml = pp_cube_archive_get (archive, "anchor.xml");
  g_auto (PpBuffer) unpacked = { 0 };
  if (xml.data == NULL)
    {
      pp_fail (error, PP_ERROR_DAMAGED,
               _ ("This archive is no whole Cube profile, since it has no anchor.xml. If it holds other profiles, "
                  "unpack it first."));
      return NULL;
    }

  gboolean is_packed = pp_gzip_is_compressed (xml);
  PpCubeAnchor *anchor = NULL;
  if (!is_packed || pp_cube_inflate (xml, &unpacked, PP_GZIP_FREE_SIZE + xml.length * PP_GZIP_MAX_RATIO, error))
    anchor = pp_cube_anchor_parse (is_packed ? (PpSpan){ unpacked.data, unpacked.length } : xml, builder, error);
  if (anchor == NULL)
    g_prefix_error (error, "anchor.xml: ");
  return anchor;
}

static gboolean
read_archive (PpReading *reading, GError **error)
{
  g_autoptr (GHashTable) archive = pp_cube_archive_read (reading->input, &reading->work, error);
  g_autoptr (PpCubeAnchor) anchor = archive != NULL ? read_anchor (archive, reading->builder, error) : NULL;
  if (anchor == NULL)
    return FALSE;

  g_autoptr (GArray) sources = g_array_new (FALSE, FALSE, sizeof (Source));
  g_autoptr (GArray) metrics = g_array_new (FALSE, FALSE, sizeof (PpTallyMetric));
  g_autoptr (GPtrArray) tallies = g_ptr_array_new_with_free_func ((GDestroyNotify)pp_tally_free);
  g_array_set_clear_func (sources, (GDestroyNotify)source_clear);
  g_ptr_array_set_size (tallies, pp_parallel_get_jobs ());
  Cube cube = { reading, anchor, sources, metrics, .tallies = (PpTally **)tallies->pdata };
  pp_stacks_close (anchor->stacks);
  pp_stacks_publish (anchor->stacks, reading->builder, NULL);
  return read_sources (&cube, archive, error)
         && pp_work_run (&reading->work, _ ("Adding up"),
                         (anchor->locations->len + LOCATIONS_PER_TASK - 1) / LOCATIONS_PER_TASK, feed_task, &cube,
                         error);
}

static gboolean
read_run (PpReading *reading, GError **error)
{
  return read_archive (reading, error) || pp_input_prefix_error (reading->input, error);
}

const PpFormat pp_format_cube = {
  .names = PP_NAMES ("cube", "cubex"),
  .patterns = PP_PATTERNS ({ "*.cubex", 15 }),
  .join = PP_JOIN_NONE,
  .profiler = "Score-P",
  .sniff = pp_cube_archive_sniff,
  .read = read_run,
};
