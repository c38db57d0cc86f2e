/* The levels of detail of a track. */
#include "model/trace/record/private.h"

#define FAN_OUT (1u << PP_LEVEL_SHIFT)

/* The time of each path in some steps. */
typedef struct
{
  double *weights; /* by path; 0 between uses */
  guint paths[PP_BLOCK_STEPS + 1];
  guint n;
} Tally;

G_STATIC_ASSERT ((PP_DIGEST_PARTS + 1) * FAN_OUT <= PP_BLOCK_STEPS);

static inline void
tally_add (Tally *self, guint path, double weight)
{
  self->paths[self->n] = path;
  self->n += self->weights[path] == 0 && weight > 0;
  self->weights[path] += weight;
}

static guint
find_heaviest (const Tally *self)
{
  guint heaviest = 0;
  double most = 0;
  for (guint i = 0; i < self->n; i++)
    {
      double weight = self->weights[self->paths[i]];
      heaviest = weight > most ? i : heaviest;
      most = MAX (most, weight);
    }
  return heaviest;
}

/* Moves the heaviest paths into the first parts of a digest. */
static PpDigest
take_heaviest (Tally *self, double total)
{
  PpDigest digest = { 0 };
  double taken = 0;
  for (guint p = 0, given = 0; p < PP_DIGEST_REST && self->n > 0; given += digest.parts[p++].share)
    {
      guint i = find_heaviest (self), path = self->paths[i];
      taken += self->weights[path];
      digest.parts[p].path = path;
      digest.parts[p].share = (guint)round (fmin (taken / total, 1) * PP_DIGEST_WHOLE) - given;
      self->weights[path] = 0;
      self->paths[i] = self->paths[--self->n];
    }
  return digest;
}

/* Completes @digest and empties the tally. The draws of a level are multiples of one number, which spread
 * evenly; each level has its own, or its draws would follow those below. */
static PpDigest
take_rest (Tally *self, PpDigest digest, guint level, gsize serial)
{
  double point = 0;
  for (guint i = 0; i < self->n; i++)
    point += self->weights[self->paths[i]];
  point *= (guint32)(serial * (0x9e3779b9u + level * 0x5bd1e995u)) / 0x1p32;

  guint share = self->n > 0 ? PP_DIGEST_WHOLE : 0;
  for (guint p = 0; p < PP_DIGEST_REST && self->n > 0; p++)
    share -= digest.parts[p].share;
  digest.parts[PP_DIGEST_REST].share = share;
  while (self->n > 0)
    {
      guint path = self->paths[--self->n];
      if (point >= 0)
        digest.parts[PP_DIGEST_REST].path = path;
      point -= self->weights[path];
      self->weights[path] = 0;
    }
  return digest;
}

static PpDigest
digest_block (PpTrack *track, gsize b, const guint *depths, Tally *tally)
{
  PpBlock *block = &track->blocks[b];
  guint min_depth = G_MAXUINT;
  for (const guint32 *word = track->words + block->word, *end = track->words + block[1].word; word < end;)
    {
      guint path;
      gint64 duration = pp_step_decode (&word, &path);
      tally_add (tally, path, duration);
      min_depth = MIN (min_depth, depths[path]);
    }
  block->min_depth = min_depth;
  return take_rest (tally, take_heaviest (tally, block[1].start - block->start), 0, b);
}

static PpDigest
digest_group (const PpTrack *track, guint level, gsize group, Tally *tally)
{
  guint shift = (level - 1) * PP_LEVEL_SHIFT;
  const PpDigest *children = &track->levels[level - 1][group * FAN_OUT];
  const PpBlock *first = &track->blocks[group * FAN_OUT << shift];
  double units[FAN_OUT];
  for (gsize c = 0; c < FAN_OUT; c++)
    {
      units[c] = (double)(first[(c + 1) << shift].start - first[c << shift].start) / PP_DIGEST_WHOLE;
      for (guint p = 0; p < PP_DIGEST_PARTS; p++)
        tally_add (tally, children[c].parts[p].path, units[c] * pp_digest_get_own_share (&children[c], p));
    }
  PpDigest digest = take_heaviest (tally, first[(gsize)FAN_OUT << shift].start - first->start);
  for (gsize c = 0; c < FAN_OUT; c++)
    tally_add (
        tally, children[c].parts[PP_DIGEST_REST].path,
        units[c] * (children[c].parts[PP_DIGEST_REST].share - pp_digest_get_own_share (&children[c], PP_DIGEST_REST)));
  return take_rest (tally, digest, level, group);
}

static void
find_extremes (PpEventSeries *series)
{
  series->extremes = g_new (PpExtremes, series->n / PP_BLOCK_STEPS);
  for (gsize b = 0; b < series->n / PP_BLOCK_STEPS; b++)
    {
      PpExtremes extremes = { NAN, NAN };
      for (gsize i = b * PP_BLOCK_STEPS; i < (b + 1) * PP_BLOCK_STEPS; i++)
        extremes = (PpExtremes){ fmin (extremes.min, series->samples[i].value),
                                 fmax (extremes.max, series->samples[i].value) };
      series->extremes[b] = extremes;
    }
}

void
pp_draft_summarize (PpDraft *self, const guint *depths)
{
  PpTrack *track = self->track;
  g_autofree double *weights = g_new0 (double, self->paths.n);
  Tally tally = { weights };
  track->n_levels = (g_bit_storage (track->n_blocks) + PP_LEVEL_SHIFT - 1) / PP_LEVEL_SHIFT;
  track->levels = g_new (PpDigest *, track->n_levels);
  for (guint level = 0; level < track->n_levels; level++)
    {
      gsize n = track->n_blocks >> (level * PP_LEVEL_SHIFT);
      track->levels[level] = g_new (PpDigest, n);
      for (gsize i = 0; i < n; i++)
        track->levels[level][i]
            = level == 0 ? digest_block (track, i, depths, &tally) : digest_group (track, level, i, &tally);
    }
  for (guint e = 0; e < track->n_events; e++)
    find_extremes (&track->events[e]);
}
