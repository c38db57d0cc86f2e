#include "model/cube/building/metadata.h"

#include "model/cube/names/spellings.h"

typedef struct
{
  const PpAttribute *attribute;
  guint key;
} Pair;

typedef struct
{
  const char *name;
  guint shared;       /* a pair, or PP_NONE */
  gboolean is_stated; /* by the reader, so that no thread can dispute it */
  guint last_seen;    /* a count of the visits to threads */
} Key;

struct PpMetadata
{
  GMutex lock;
  GArray *pairs, *keys;
  PpSpellings by_pair, by_key;
  PpArena arena;
  guint visit;
};

PpMetadata *
pp_metadata_new (void)
{
  PpMetadata *self = g_new0 (PpMetadata, 1);
  g_mutex_init (&self->lock);
  self->pairs = g_array_new (FALSE, FALSE, sizeof (Pair));
  self->keys = g_array_new (FALSE, FALSE, sizeof (Key));
  return self;
}

void
pp_metadata_free (PpMetadata *self)
{
  g_mutex_clear (&self->lock);
  g_array_unref (self->pairs);
  g_array_unref (self->keys);
  pp_spellings_clear (&self->by_pair);
  pp_spellings_clear (&self->by_key);
  pp_arena_clear (&self->arena);
  g_free (self);
}

static char *
dup_valid (PpSpan text)
{
  return g_utf8_make_valid (text.length > 0 ? text.data : "", text.length);
}

static guint
intern_key (PpMetadata *self, const char *name)
{
  guint key = pp_spellings_find (&self->by_key, pp_span (name), PP_NO_SPAN);
  if (key != PP_NONE)
    return key;
  pp_spellings_add (&self->by_key, pp_span (name), PP_NO_SPAN, self->keys->len);
  Key added = { pp_arena_copy_text (&self->arena, name), PP_NONE };
  g_array_append_val (self->keys, added);
  return self->keys->len - 1;
}

static guint
add_pair (PpMetadata *self, PpSpan key, PpSpan value)
{
  g_autofree char *valid_key = dup_valid (key);
  g_autofree char *valid_value = dup_valid (value);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  guint pair = pp_spellings_find (&self->by_pair, key, value);
  if (pair != PP_NONE)
    return pair;

  PpAttribute *attribute = pp_arena_new (&self->arena, PpAttribute, 1);
  Pair added = { attribute, intern_key (self, valid_key) };
  attribute->key = g_array_index (self->keys, Key, added.key).name;
  attribute->value = pp_arena_copy_text (&self->arena, valid_value);
  pp_spellings_add (&self->by_pair, key, value, self->pairs->len);
  g_array_append_val (self->pairs, added);
  return self->pairs->len - 1;
}

guint
pp_metadata_intern (PpMetadata *self, PpSpan key, PpSpan value)
{
  key = pp_span_trim (key);
  value = pp_span_trim (value);
  guint pair = pp_spellings_find (&self->by_pair, key, value);
  return pair != PP_NONE ? pair : add_pair (self, key, value);
}

static Key *
get_key (PpMetadata *self, guint pair)
{
  return &g_array_index (self->keys, Key, g_array_index (self->pairs, Pair, pair).key);
}

void
pp_metadata_share (PpMetadata *self, guint pair)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  get_key (self, pair)->shared = pair;
  get_key (self, pair)->is_stated = TRUE;
}

/* A thread's pairs are visited from the last, which wins. Returns NULL for a key that this visit has met. */
static Key *
meet_key (PpMetadata *self, guint pair)
{
  Key *key = get_key (self, pair);
  if (key->last_seen == self->visit)
    return NULL;
  key->last_seen = self->visit;
  return key;
}

void
pp_metadata_find_shared (PpMetadata *self, const PpTrial *trial)
{
  for (guint t = 0; t < trial->n_threads; t++)
    {
      const PpThread *thread = trial->threads[t];
      self->visit++;
      for (guint i = thread->n_attributes; i > 0; i--)
        {
          guint pair = thread->given[i - 1];
          Key *key = meet_key (self, pair);
          if (key != NULL && !key->is_stated && key->shared != pair)
            key->shared = t == 0 ? pair : PP_NONE;
        }
    }
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(const PpAttribute *const *)a)->key, (*(const PpAttribute *const *)b)->key);
}

/* Empties @list into the arena, sorted. */
static const PpAttribute **
keep_list (PpMetadata *self, GPtrArray *list, guint *n_attributes)
{
  g_ptr_array_sort (list, compare_keys);
  *n_attributes = list->len;
  const PpAttribute **kept = pp_arena_copy (&self->arena, list->pdata, list->len * sizeof (gpointer));
  g_ptr_array_set_size (list, 0);
  return kept;
}

static void
list_pair (PpMetadata *self, GPtrArray *list, guint pair)
{
  g_ptr_array_add (list, (gpointer)g_array_index (self->pairs, Pair, pair).attribute);
}

void
pp_metadata_publish (PpMetadata *self, PpTrial *trial)
{
  g_autoptr (GPtrArray) list = g_ptr_array_new ();
  for (guint k = 0; k < self->keys->len; k++)
    if (g_array_index (self->keys, Key, k).shared != PP_NONE)
      list_pair (self, list, g_array_index (self->keys, Key, k).shared);
  trial->attributes = keep_list (self, list, &trial->n_attributes);

  for (guint t = 0; t < trial->n_threads; t++)
    {
      PpThread *thread = trial->threads[t];
      self->visit++;
      for (guint i = thread->n_attributes; i > 0; i--)
        {
          const Key *key = meet_key (self, thread->given[i - 1]);
          if (key != NULL && key->shared != thread->given[i - 1])
            list_pair (self, list, thread->given[i - 1]);
        }
      thread->attributes = keep_list (self, list, &thread->n_attributes);
    }
  pp_arena_take (&trial->arena, &self->arena);
}
