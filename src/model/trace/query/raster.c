#include "model/trace/query/raster.h"

/* Digests of several blocks are used while they are no wider than this part of the blur. */
#define BLUR_PER_GRAIN 3

/* The walk is inlined into its two users, and their callbacks into it. Positions are in pixels. */
typedef void (*StepFunc) (gpointer data, double start, double end, guint path);
typedef void (*DigestFunc) (gpointer data, double start, double end, const PpDigest *digest);

/* The highest level whose digest starts at @block and is at most @grain ticks long, else 0. */
static inline guint
choose_level (const PpTrack *track, gsize block, double grain)
{
  guint level = 0;
  for (gsize n = 1 << PP_LEVEL_SHIFT; (block & (n - 1)) == 0 && block + n <= track->n_blocks
                                      && track->blocks[block + n].start - track->blocks[block].start <= grain;
       n <<= PP_LEVEL_SHIFT)
    level++;
  return level;
}

static inline __attribute__ ((always_inline)) void
walk (const PpTrack *track, PpPixels pixels, double blur, StepFunc on_step, DigestFunc on_digest, gpointer data)
{
  double scale = 1 / pixels.tick_width, grain = blur / BLUR_PER_GRAIN * pixels.tick_width;
  /* Starting a grain early makes the same digests come up wherever the picture is panned to. */
  for (gsize b = pp_track_find_block (track, (gint64)(pixels.from - grain)); b < track->n_blocks;)
    {
      const PpBlock *block = &track->blocks[b];
      double start = (block->start - pixels.from) * scale;
      if (start >= pixels.n)
        return;
      if (block[1].start - block->start <= blur * pixels.tick_width)
        {
          guint level = choose_level (track, b, grain), shift = level * PP_LEVEL_SHIFT;
          const PpDigest *digest = &track->levels[level][b >> shift];
          b += (gsize)1 << shift;
          on_digest (data, start, (track->blocks[b].start - pixels.from) * scale, digest);
          continue;
        }

      gint64 time = block->start;
      for (const guint32 *word = track->words + block->word, *last = track->words + block[1].word; word < last;)
        {
          guint path;
          time += pp_step_decode (&word, &path);
          double end = (time - pixels.from) * scale;
          on_step (data, start, end, track->paths[path]);
          start = end;
        }
      b++;
    }
}

/* What dominates */

typedef struct
{
  float weight;
  guint32 visit; /* the weight counts only during this one */
} Slot;

struct PpRaster
{
  Slot *slots; /* by key */
  guint n_keys;
  guint32 visit;
};

/* The state of one line. A pixel is filled with the weights of its keys, then closed. */
typedef struct
{
  Slot *slots;
  const guint *keys;
  guint *dominant;
  guint x, n;
  double edge; /* x + 1 */
  guint32 visit;
  guint best, n_seen;
  float most;
} Line;

PpRaster *
pp_raster_new (guint n_keys)
{
  PpRaster *self = g_new (PpRaster, 1);
  *self = (PpRaster){ g_new0 (Slot, n_keys), n_keys };
  return self;
}

void
pp_raster_free (PpRaster *self)
{
  g_free (self->slots);
  g_free (self);
}

static inline __attribute__ ((always_inline)) void
weigh (Line *line, guint key, float weight)
{
  Slot *slot = &line->slots[key];
  gboolean seen = slot->visit == line->visit;
  weight += slot->weight * seen;
  *slot = (Slot){ weight, line->visit };
  line->n_seen += !seen;
  line->best ^= (line->best ^ key) & -(guint)(weight > line->most);
  line->most = MAX (line->most, weight);
}

static inline __attribute__ ((always_inline)) void
close_pixel (Line *line)
{
  line->dominant[line->x++] = line->best | (line->n_seen > 1 ? PP_KEY_MIXED : 0);
  line->edge++;
  line->visit++;
  line->best = PP_KEY_NOTHING;
  line->n_seen = 0;
  line->most = 0;
}

static inline __attribute__ ((always_inline)) void
weigh_path (gpointer data, double start, double end, guint path)
{
  Line *line = data;
  if (G_UNLIKELY (start < 0 || line->x == line->n))
    {
      if (end <= 0 || line->x == line->n)
        return;
      start = 0;
    }
  guint key = line->keys[path];
  if (G_UNLIKELY (end > line->edge))
    {
      weigh (line, key, line->edge - start);
      close_pixel (line);
      for (; end > line->edge && line->x < line->n; line->edge++)
        line->dominant[line->x++] = key;
      start = line->edge - 1;
    }
  weigh (line, key, end - start);
}

static inline __attribute__ ((always_inline)) void
weigh_digest (gpointer data, double start, double end, const PpDigest *digest)
{
  Line *line = data;
  for (start = MAX (start, 0); start < end && line->x < line->n;)
    {
      float unit = (MIN (end, line->edge) - start) / PP_DIGEST_WHOLE;
      for (guint p = 0; p < PP_DIGEST_PARTS && digest->parts[p].share > 0; p++)
        weigh (line, line->keys[digest->parts[p].path], unit * pp_digest_get_own_share (digest, p));
      if (end <= line->edge)
        return;
      start = line->edge;
      close_pixel (line);
    }
}

void
pp_raster_find_dominant (PpRaster *self, const PpTrack *track, const guint *keys, PpPixels pixels, double blur,
                         guint *dominant)
{
  Line line = {
    .slots = self->slots, .keys = keys, .dominant = dominant, .n = pixels.n, .edge = 1, .visit = self->visit + 1
  };
  weigh_path (&line, -1, (track->blocks[0].start - pixels.from) / pixels.tick_width, PP_PATH_OUTSIDE);
  walk (track, pixels, blur, weigh_path, weigh_digest, &line);
  weigh_path (&line, (track->blocks[track->n_blocks].start - pixels.from) / pixels.tick_width, pixels.n + 1.0,
              PP_PATH_OUTSIDE);
  self->visit = line.visit;
}

/* Shares */

typedef struct
{
  const guint *keys;
  double *changes;
  guint n;
  guint key; /* that the steps so far have left on */
} Shares;

static inline __attribute__ ((always_inline)) void
change_share (const Shares *shares, guint key, double at, double change)
{
  at = CLAMP (at, 0, shares->n);
  int x = (int)at;
  double *changes = shares->changes + (gsize)key * (shares->n + 2) + x;
  changes[0] += change * (x + 1 - at);
  changes[1] += change * (at - x);
}

static inline __attribute__ ((always_inline)) void
switch_share (Shares *shares, double at, guint key)
{
  if (key == shares->key)
    return;
  change_share (shares, shares->key, at, -1);
  change_share (shares, key, at, 1);
  shares->key = key;
}

static inline __attribute__ ((always_inline)) void
share_path (gpointer data, double start, double end, guint path)
{
  Shares *shares = data;
  switch_share (shares, start, shares->keys[path]);
}

static inline __attribute__ ((always_inline)) void
share_digest (gpointer data, double start, double end, const PpDigest *digest)
{
  Shares *shares = data;
  switch_share (shares, start, shares->keys[digest->parts[0].path]);
  for (guint p = 1; p < PP_DIGEST_PARTS; p++)
    {
      guint key = shares->keys[digest->parts[p].path];
      double share = (double)digest->parts[p].share / PP_DIGEST_WHOLE;
      if (key == shares->key || share == 0)
        continue;
      change_share (shares, key, start, share);
      change_share (shares, key, end, -share);
      change_share (shares, shares->key, start, -share);
      change_share (shares, shares->key, end, share);
    }
}

void
pp_raster_add_shares (const PpTrack *track, const guint *keys, PpPixels pixels, double blur, double *changes)
{
  Shares shares = { keys, changes, pixels.n, PP_KEY_NOTHING };
  change_share (&shares, PP_KEY_NOTHING, 0, 1);
  walk (track, pixels, blur, share_path, share_digest, &shares);
  switch_share (&shares, (track->blocks[track->n_blocks].start - pixels.from) / pixels.tick_width, PP_KEY_NOTHING);
}

/* Plots */

void
pp_raster_find_rates (const PpTrack *track, const PpCounterSeries *series, PpPixels pixels, PpExtremes *rates)
{
  double before = 0, since = 0;
  for (guint x = 0; x <= pixels.n; x++)
    {
      double time = CLAMP (pixels.from + x * pixels.tick_width, track->start, track->end);
      PpCursor cursor = pp_cursor_at_time (track, (gint64)ceil (time));
      PpMeter meter = pp_meter_at_cursor (series, &cursor);
      double reading
          = (gint64)(meter.reading - series->marks[0].reading) - pp_meter_get_growth_after (&meter, &cursor, time);
      if (x > 0)
        rates[x - 1].min = rates[x - 1].max = time > since ? (reading - before) / (time - since) : NAN;
      before = reading;
      since = time;
    }
}

void
pp_raster_find_extremes (const PpEventSeries *series, PpPixels pixels, PpExtremes *extremes)
{
  gsize i = pp_event_series_seek (series, (gint64)ceil (pixels.from));
  for (guint x = 0; x < pixels.n; x++)
    {
      extremes[x] = (PpExtremes){ NAN, NAN };
      for (gsize end = pp_event_series_seek (series, (gint64)ceil (pixels.from + (x + 1) * pixels.tick_width));
           i < end;)
        {
          gboolean whole = i % PP_BLOCK_STEPS == 0 && i + PP_BLOCK_STEPS <= end;
          PpExtremes more = whole ? series->extremes[i / PP_BLOCK_STEPS]
                                  : (PpExtremes){ series->samples[i].value, series->samples[i].value };
          extremes[x] = (PpExtremes){ fmin (extremes[x].min, more.min), fmax (extremes[x].max, more.max) };
          i += whole ? PP_BLOCK_STEPS : 1;
        }
    }
}
