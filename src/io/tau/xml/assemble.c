#include "io/tau/xml/assemble.h"

#include "io/tau/xml/blocks.h"
#include "model/heap.h"

#define N_KINDS 3
#define N_TRIMS 32

/* From ids in the file to the builder's indices. Ids can be sparse and large, so only small ones index an array. */
typedef struct
{
  GArray *dense;      /* index + 1 */
  GHashTable *sparse; /* likewise */
} IdMap;

typedef struct
{
  IdMap maps[N_KINDS];
} Scope;

typedef struct
{
  PpReading *reading;
  GHashTable *columns; /* metric name -> column + 1 */
  Scope global;
  GPtrArray *threads; /* each a GPtrArray of its blocks */
  GPtrArray *shared;  /* the blocks that belong to no thread */
  gboolean has_profiles;
} Assembly;

static void
map_insert (IdMap *self, guint id, guint index)
{
  if (self->dense == NULL)
    *self = (IdMap){ g_array_new (FALSE, TRUE, sizeof (guint)), g_hash_table_new (NULL, NULL) };
  if (id >= self->dense->len && id < self->dense->len + 16 && g_hash_table_size (self->sparse) == 0)
    g_array_set_size (self->dense, id + 1);
  if (id < self->dense->len)
    g_array_index (self->dense, guint, id) = index + 1;
  else
    g_hash_table_insert (self->sparse, GUINT_TO_POINTER (id), GUINT_TO_POINTER (index + 1));
}

static inline guint
map_lookup (const IdMap *self, guint id)
{
  if (self->dense == NULL)
    return PP_NONE;
  if (id < self->dense->len)
    return g_array_index (self->dense, guint, id) - 1;
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->sparse, GUINT_TO_POINTER (id))) - 1;
}

static void
scope_clear (Scope *self)
{
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      g_clear_pointer (&self->maps[kind].dense, g_array_unref);
      g_clear_pointer (&self->maps[kind].sparse, g_hash_table_unref);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scope, scope_clear)

static void
define (const Assembly *self, PpFeed *feed, Scope *scope, const PpXmlBlock *block)
{
  const PpXmlDefinition *all = block->items;
  for (guint i = 0; i < block->n_items; i++)
    {
      PpSpan name = pp_span (all[i].name);
      guint index = all[i].kind == PP_XML_FUNCTION ? pp_feed_find_function (feed, name, pp_span (all[i].groups))
                    : all[i].kind == PP_XML_EVENT
                        ? pp_feed_find_event (feed, name)
                        : GPOINTER_TO_UINT (g_hash_table_lookup (self->columns, name.data)) - 1;
      map_insert (&scope->maps[all[i].kind], all[i].id, index);
    }
}

static inline gboolean
resolve (const Assembly *self, const Scope *scope, PpXmlKind kind, double id, guint *index, GError **error)
{
  *index = PP_NONE;
  if (id >= 0 && id <= G_MAXINT && id == (guint)id && (*index = map_lookup (&scope->maps[kind], (guint)id)) == PP_NONE)
    *index = map_lookup (&self->global.maps[kind], (guint)id);
  return *index != PP_NONE
         || pp_fail (error, PP_ERROR_DAMAGED, _ ("The profile uses the id %.0f, which is not defined"), id);
}

static gboolean
feed_tables (const Assembly *self, PpFeed *feed, const Scope *scope, const PpXmlBlock *block, GError **error)
{
  g_autofree guint *columns = g_new (guint, block->n_items + 1);
  for (guint m = 0; m < block->n_items; m++)
    if (!resolve (self, scope, PP_XML_METRIC, ((const guint *)block->items)[m], &columns[m], error))
      return FALSE;

  guint index;
  for (gsize i = 0; i < block->n_rows; i++)
    {
      const double *numbers = block->rows + i * (1 + PP_COLUMN_EXCLUSIVE (block->n_items)), *values = numbers + 1;
      if (!resolve (self, scope, PP_XML_FUNCTION, numbers[0], &index, error))
        return FALSE;
      double *row = pp_feed_get_row (feed, index), children = values[PP_COLUMN_CHILDREN];
      pp_accumulate (&row[PP_COLUMN_CALLS], values[PP_COLUMN_CALLS]);
      /* TAU's table of minima has -1 where it means none. */
      pp_accumulate (&row[PP_COLUMN_CHILDREN], block->type == PP_XML_SUMMARY && children < 0 ? 0 : children);
      for (guint m = 0; m < block->n_items; m++)
        {
          pp_accumulate (&row[PP_COLUMN_EXCLUSIVE (columns[m])], values[PP_COLUMN_EXCLUSIVE (m)]);
          pp_accumulate (&row[PP_COLUMN_INCLUSIVE (columns[m])], values[PP_COLUMN_INCLUSIVE (m)]);
        }
    }
  for (gsize i = 0; i < block->n_atomics; i++)
    {
      const double *numbers = block->atomics + i * PP_XML_ATOMIC_WIDTH;
      if (!resolve (self, scope, PP_XML_EVENT, numbers[0], &index, error))
        return FALSE;
      pp_feed_add_samples (feed, index, &(PpSamples){ numbers[1], numbers[2], numbers[3], numbers[4], numbers[5] });
    }
  return TRUE;
}

static gboolean
abandon (PpFeed *feed, const PpXmlBlock *block, GError **error)
{
  pp_feed_discard (feed);
  g_prefix_error (error, "%s:%u: ", block->path, block->line);
  return FALSE;
}

static const PpXmlBlock *
find_block (const GPtrArray *blocks, PpXmlType type, guint *count)
{
  const PpXmlBlock *first = NULL;
  *count = 0;
  for (guint i = 0; i < blocks->len; i++)
    if (((const PpXmlBlock *)blocks->pdata[i])->type == type && (*count)++ == 0)
      first = blocks->pdata[i];
  return first;
}

static gboolean
feed_thread (gsize item, guint worker, gpointer data, GError **error)
{
  const Assembly *self = data;
  const GPtrArray *blocks = self->threads->pdata[item];
  PpFeed *feed = pp_builder_get_feed (self->reading->builder, worker);
  guint n_threads, n_profiles;
  const PpXmlBlock *thread = find_block (blocks, PP_XML_THREAD, &n_threads);
  const PpXmlBlock *profile = find_block (blocks, PP_XML_PROFILE, &n_profiles);
  if (profile != NULL && thread == NULL)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("The profile is of a thread that is not defined"))
           || abandon (feed, profile, error);
  if (profile == NULL || !pp_reading_wants (self->reading, thread->id))
    return TRUE;

  g_auto (Scope) scope = { 0 };
  for (guint i = 0; i < blocks->len; i++)
    {
      PpXmlBlock *block = blocks->pdata[i];
      const PpAttribute *attributes = block->items;
      if (block->type == PP_XML_THREAD)
        for (guint a = 0; a < block->n_items; a++)
          pp_feed_add_metadata (feed, pp_span (attributes[a].key), pp_span (attributes[a].value));
      else if (block->type == PP_XML_DEFINITIONS)
        define (self, feed, &scope, block);
      else if (!feed_tables (self, feed, &scope, block, error))
        return abandon (feed, block, error);
      else if (n_profiles > 1 || block->name != NULL)
        pp_feed_end_snapshot (feed, pp_span (block->name), block->timestamp);
      pp_xml_block_empty (block);
    }
  pp_feed_end_thread (feed, thread->id);
  /* The cube grows as the blocks are freed, and malloc would otherwise hold on to those. */
  if ((item + 1) % (self->threads->len / N_TRIMS + 1) == 0)
    pp_heap_trim ();
  return TRUE;
}

/* With TAU_SUMMARY=1 the ready-made statistics are all the data, and rank 0's metadata stands for the run. */
static gboolean
feed_summaries (const Assembly *self, const GPtrArray *blocks, GError **error)
{
  PpFeed *feed = pp_builder_get_feed (self->reading->builder, 0);
  guint found = 0;
  for (guint i = 0; i < blocks->len; i++)
    {
      const PpXmlBlock *block = blocks->pdata[i];
      const PpAttribute *attributes = block->items;
      for (guint a = 0; block->type == PP_XML_THREAD && a < block->n_items; a++)
        pp_builder_set_metadata (self->reading->builder, attributes[a].key, attributes[a].value);
      if (block->type != PP_XML_SUMMARY)
        continue;
      if (!feed_tables (self, feed, &self->global, block, error))
        return abandon (feed, block, error);
      pp_feed_end_summary (feed, block->summary);
      found++;
    }
  return found >= PP_N_SUMMARIES - 1 /* TAU has only one kind of minimum */
         || pp_work_tolerate (&self->reading->work,
                              g_error_new (PP_ERROR, PP_ERROR_DAMAGED,
                                           _ ("%s: It has no threads and not all the statistics: it was cut short"),
                                           (const char *)self->reading->paths->pdata[0]),
                              error);
}

static void
add_metrics (Assembly *self, const PpXmlBlock *block)
{
  const PpXmlDefinition *all = block->items;
  for (guint i = 0; i < block->n_items; i++)
    if (all[i].kind == PP_XML_METRIC && !g_hash_table_contains (self->columns, all[i].name))
      g_hash_table_insert (self->columns, (gpointer)all[i].name,
                           GUINT_TO_POINTER (pp_builder_add_metric (self->reading->builder, all[i].name, NULL) + 1));
}

static void
sort_blocks (Assembly *self, const GPtrArray *blocks)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < blocks->len; i++)
    {
      PpXmlBlock *block = blocks->pdata[i];
      self->has_profiles |= block->type == PP_XML_PROFILE;
      if (block->type == PP_XML_DEFINITIONS)
        add_metrics (self, block);
      if (block->type == PP_XML_DEFINITIONS && g_str_equal (block->key, PP_XML_ALL_THREADS))
        g_ptr_array_add (self->shared, block);
      else if (block->type != PP_XML_SUMMARY)
        {
          GPtrArray *thread = g_hash_table_lookup (by_key, block->key);
          if (thread == NULL)
            {
              g_ptr_array_add (self->threads, thread = g_ptr_array_new ());
              g_hash_table_insert (by_key, (gpointer)block->key, thread);
            }
          g_ptr_array_add (thread, block);
        }
    }
}

/* A cut between two roots leaves well-formed XML. But TAU writes rank 0 last and then the statistics, and rank 0's
 * metadata shows how far the merge got and whether to expect those. A file by another program has none of it. */
static gboolean
is_merged_file_cut (const GPtrArray *blocks)
{
  gboolean has_rank_zero = FALSE, has_statistics = FALSE, began = FALSE, ended = FALSE, promises_statistics = FALSE;
  for (guint i = 0; i < blocks->len; i++)
    {
      const PpXmlBlock *block = blocks->pdata[i];
      has_statistics |= block->type == PP_XML_SUMMARY;
      if (block->type != PP_XML_THREAD || block->id.node != 0)
        continue;
      has_rank_zero = TRUE;
      for (guint a = 0; a < block->n_items; a++)
        {
          const PpAttribute *attribute = (const PpAttribute *)block->items + a;
          began |= g_str_equal (attribute->key, "TAU Unification Time");
          ended |= g_str_equal (attribute->key, "TAU Profile Merge Time");
          promises_statistics |= g_str_equal (attribute->key, "TAU_PRECOMPUTE") && g_str_equal (attribute->value, "on");
        }
    }
  return !has_rank_zero || (!has_statistics && (promises_statistics || (began && !ended)));
}

static void
assembly_clear (Assembly *self)
{
  g_hash_table_unref (self->columns);
  scope_clear (&self->global);
  g_ptr_array_unref (self->threads);
  g_ptr_array_unref (self->shared);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Assembly, assembly_clear)

gboolean
pp_xml_assemble (PpReading *reading, GPtrArray *blocks, GError **error)
{
  g_auto (Assembly) self = { .reading = reading,
                             .columns = g_hash_table_new (g_str_hash, g_str_equal),
                             .threads = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref),
                             .shared = g_ptr_array_new () };
  const char *path = reading->paths->pdata[0];
  sort_blocks (&self, blocks);
  if (g_hash_table_size (self.columns) > PP_MAX_METRICS)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("%s: It has more metrics than the limit of %d"), path, PP_MAX_METRICS);
  for (guint i = 0; i < self.shared->len; i++)
    define (&self, pp_builder_get_feed (reading->builder, 0), &self.global, self.shared->pdata[i]);
  if (!self.has_profiles)
    return feed_summaries (&self, blocks, error);

  if (self.shared->len > 0 && is_merged_file_cut (blocks)
      && !pp_work_tolerate (&reading->work,
                            g_error_new (PP_ERROR, PP_ERROR_DAMAGED,
                                         _ ("%s: Rank 0 or what follows it is missing: the file was cut short"), path),
                            error))
    return FALSE;
  return pp_work_run (&reading->work, _ ("Gathering threads"), self.threads->len, feed_thread, &self, error);
}
