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

G_STATIC_ASSERT (FAN_OUT *PP_DIGEST_PARTS <= PP_BLOCK_STEPS);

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

static guint
draw_by_weight (const Tally *self, double point)
{
  guint i = 0;
  while (i + 1 < self->n && (point -= self->weights[self->paths[i]]) > 0)
    i++;
  return i;
}

/* Empties the tally. @serial varies the draw: multiples of the golden ratio spread evenly. */
static PpDigest
tally_digest (Tally *self, double total, gsize serial)
{
  PpDigest digest = { 0 };
  double rest = total;
  guint given = 0;
  for (guint p = 0; p < PP_DIGEST_PARTS && self->n > 0; p++)
    {
      gboolean is_last = p == PP_DIGEST_PARTS - 1;
      guint i
          = is_last ? draw_by_weight (self, rest * ((guint32)(serial * 0x9e3779b9u) / 0x1p32)) : find_heaviest (self);
      guint path = self->paths[i];
      rest = is_last || self->n == 1 ? 0 : fmax (0, rest - self->weights[path]);
      digest.parts[p].path = path;
      digest.parts[p].share = (guint)((1 - rest / total) * PP_DIGEST_WHOLE + 0.5) - given;
      given += digest.parts[p].share;
      self->weights[path] = 0;
      self->paths[i] = self->paths[--self->n];
    }
  while (self->n > 0)
    self->weights[self->paths[--self->n]] = 0;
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
  return tally_digest (tally, block[1].start - block->start, b);
}

static PpDigest
digest_group (const PpTrack *track, guint level, gsize group, Tally *tally)
{
  guint shift = (level - 1) * PP_LEVEL_SHIFT;
  double total = 0;
  for (gsize child = group * FAN_OUT; child < (group + 1) * FAN_OUT; child++)
    {
      const PpDigest *digest = &track->levels[level - 1][child];
      double duration = track->blocks[(child + 1) << shift].start - track->blocks[child << shift].start;
      for (guint p = 0; p < PP_DIGEST_PARTS; p++)
        tally_add (tally, digest->parts[p].path, duration * digest->parts[p].share / PP_DIGEST_WHOLE);
      total += duration;
    }
  return tally_digest (tally, total, group + level);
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
