#include "model/cube/cache.h"

#include "model/cube/names/spellings.h"

/* Answers are numbered as they are asked for, and lie in blocks of doubling size that never move. */
#define N_BLOCKS 32

struct PpCache
{
  GMutex lock;
  PpSpellings questions;
  gpointer *blocks[N_BLOCKS];
};

static guint
block_of (guint answer)
{
  return g_bit_storage (answer + 1) - 1;
}

static gpointer *
find_answer (PpCache *self, guint answer)
{
  guint block = block_of (answer);
  return &self->blocks[block][answer + 1 - (1U << block)];
}

static void
clear (gpointer data)
{
  PpCache *self = data;
  for (guint answer = 0; answer < self->questions.n; answer++)
    g_free (*find_answer (self, answer));
  for (guint block = 0; block < N_BLOCKS; block++)
    g_free (self->blocks[block]);
  pp_spellings_clear (&self->questions);
  g_mutex_clear (&self->lock);
}

PpCache *
pp_cache_new (void)
{
  PpCache *self = g_atomic_rc_box_new0 (PpCache);
  g_mutex_init (&self->lock);
  return self;
}

PpCache *
pp_cache_ref (PpCache *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
pp_cache_unref (PpCache *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static guint
add_question (PpCache *self, PpSpan question, PpSpan subject)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  guint answer = pp_spellings_find (&self->questions, question, subject);
  if (answer != PP_NONE)
    return answer;

  answer = self->questions.n;
  guint block = block_of (answer);
  if (self->blocks[block] == NULL)
    self->blocks[block] = g_new0 (gpointer, (gsize)1 << block);
  pp_spellings_add (&self->questions, question, subject, answer);
  return answer;
}

gconstpointer
pp_cache_get (PpCache *self, PpSpan question, PpSpan subject, GThreadFunc compute, gpointer data)
{
  guint number = pp_spellings_find (&self->questions, question, subject);
  gpointer *answer = find_answer (self, number != PP_NONE ? number : add_question (self, question, subject));
  if (g_once_init_enter (answer))
    g_once_init_leave (answer, compute (data));
  return *answer;
}

gconstpointer
pp_trial_remember (const PpTrial *self, const char *question, GThreadFunc compute)
{
  PpSpan edition = { (const char *)&self->edition, sizeof self->edition };
  return pp_cache_get (self->cache, pp_span (question), edition, compute, (gpointer)self);
}
