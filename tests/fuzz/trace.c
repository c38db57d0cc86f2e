/* Loads a merged TAU trace: the input is its .edf file, a NUL, and its records. Whatever loads is also drawn, searched,
 * cut to a range and replayed, which must give properly nested calls in order of time. */
#include "io/load.h"
#include "model/parallel.h"
#include "model/trace/query/profile.h"
#include "model/trace/query/replay.h"
#include "model/trace/query/timeline.h"
#include "model/trace/query/waits.h"

#include <glib/gstdio.h>

#define WIDTH 37

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static PpTrial *
load (const char *data, gsize size)
{
  g_autofree char *folder = g_dir_make_tmp ("fuzz-trace-XXXXXX", NULL),
                  *edf = g_build_filename (folder, "tau.edf", NULL), *trc = g_build_filename (folder, "tau.trc", NULL);
  gsize edf_size = strnlen (data, size), start = MIN (edf_size + 1, size);
  g_assert_true (g_file_set_contents_full (edf, data, edf_size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_true (g_file_set_contents_full (trc, data + start, size - start, G_FILE_SET_CONTENTS_NONE, 0600, NULL));

  g_autoptr (GError) error = NULL;
  g_autoptr (PpLoaded) loaded
      = pp_load ((const char *const[]){ trc, NULL }, &(PpLoadOptions){ .format = "trace" }, &error);
  g_assert_true ((loaded == NULL) == (error != NULL));
  g_unlink (edf);
  g_unlink (trc);
  g_rmdir (folder);
  return loaded != NULL ? pp_trial_ref (loaded->trials->pdata[0]) : NULL;
}

static void
replay (const PpTrial *trial, guint thread)
{
  g_autoptr (PpReplay) events = pp_replay_new (trial, thread);
  gint64 time = pp_trial_get_trace (trial)->from;
  int depth = 0;
  for (const PpTraced *event; (event = pp_replay_next (events)) != NULL; time = event->time)
    {
      depth += (event->kind == PP_TRACED_ENTER) - (event->kind == PP_TRACED_LEAVE);
      g_assert_cmpint (depth, >=, 0);
      g_assert_cmpint (event->time, >=, time);
    }
  g_assert_cmpint (depth, ==, 0);
}

static void
draw (const PpTimeline *timeline, guint thread, PpPixels pixels)
{
  const PpTrack *track = timeline->threads[thread].track;
  g_autoptr (PpRaster) raster = pp_raster_new (timeline->n_keys);
  g_autofree guint *room = g_new (guint, timeline->trace->n_paths);
  guint dominant[WIDTH];
  PpExtremes values[WIDTH];
  PpTracedCall call;
  for (guint depth = 0; depth < 3; depth++)
    {
      memset (dominant, 0xff, sizeof dominant);
      pp_timeline_find_dominant (timeline, thread, depth, pixels, 4 * depth, raster, room, dominant);
      for (guint x = 0; x < WIDTH; x++)
        g_assert_cmpuint (dominant[x] & ~PP_KEY_MIXED, <, timeline->n_keys);
      if (pp_timeline_find_call (timeline, thread, depth, (PpPixels){ pixels.from, pixels.tick_width, 1 }, &call))
        g_assert_cmpint (call.start, <=, call.end);
    }
  for (guint c = 0; c < track->n_counters; c++)
    pp_raster_find_rates (track, &track->counters[c], pixels, values);
  for (guint e = 0; e < track->n_events; e++)
    pp_raster_find_extremes (&track->events[e], pixels, values);
}

static void
explore (const PpSelection *selection)
{
  g_autoptr (PpTimeline) timeline = pp_timeline_new (selection, NULL);
  PpPixels pixels = { timeline->trace->from, (double)(timeline->trace->until - timeline->trace->from) / WIDTH, WIDTH };
  for (guint t = 0; t < timeline->n_threads; t++)
    {
      replay (selection->trial, t);
      draw (timeline, t, pixels);
    }
  g_free (pp_timeline_dup_shares (timeline, pixels));
  g_array_unref (pp_waits_list_late_senders (selection->trial));
  g_array_unref (pp_waits_list_collectives (selection->trial));
  pp_table_unref (pp_trace_tabulate_calls (selection, NULL, NULL));
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  pp_parallel_set_jobs (1);
  g_autoptr (PpTrial) trial = load ((const char *)data, size);
  if (trial == NULL)
    return 0;
  g_autoptr (PpSelection) selection = pp_selection_new (trial);
  gint64 duration = pp_trial_get_trace (trial)->duration;
  if (size % 2 == 0)
    g_assert_true (pp_selection_set_time_range (selection, duration / 3, duration - duration / 5, NULL));
  explore (selection);
  return 0;
}
