/* A track as a line of pixels, at a cost that follows the pixels and not the events. */
#pragma once

#include "model/trace/trace.h"

/* Pixel x covers the ticks from @from + x * @tick_width on. */
typedef struct
{
  double from, tick_width;
  guint n;
} PpPixels;

/* Callers say what to tell apart by giving a key for each of the trace's paths. This one is for nothing. */
#define PP_KEY_NOTHING 0
/* Set in a pixel that had other keys besides the one that dominates it. */
#define PP_KEY_MIXED (1u << 31)

/* Scratch space for one worker. Keys are below @n_keys. */
typedef struct PpRaster PpRaster;

PpRaster *pp_raster_new (guint n_keys);
void pp_raster_free (PpRaster *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpRaster, pp_raster_free)

/* Gives each pixel the key that has most of its time. The time of 64 steps that together are at most @blur pixels wide
 * is taken as evenly mixed, which bounds the cost at 64 / @blur steps a pixel. */
void pp_raster_find_dominant (PpRaster *self, const PpTrack *track, const guint *keys, PpPixels pixels, double blur,
                              guint *dominant);

/* Adds a track to @changes, which has pixels.n + 2 values for each key. The sum of a key's values up to and including
 * the xth is the share of pixel x that the key has. */
void pp_raster_add_shares (const PpTrack *track, const guint *keys, PpPixels pixels, double blur, double *changes);

/* A counter's growth per tick in each pixel; NAN outside the thread's life. */
void pp_raster_find_rates (const PpTrack *track, const PpCounterSeries *series, PpPixels pixels, PpExtremes *rates);
/* The least and greatest value in each pixel; NAN where there is no sample. */
void pp_raster_find_extremes (const PpEventSeries *series, PpPixels pixels, PpExtremes *extremes);
