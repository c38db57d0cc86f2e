#include "model/trace/trace.h"

PpTrace *
pp_trace_ref (const PpTrace *self)
{
  return g_atomic_rc_box_acquire ((PpTrace *)self);
}

static void
clear (gpointer data)
{
  PpTrace *self = data;
  if (self->whole != NULL)
    {
      pp_trace_unref (self->whole);
      return;
    }
  for (guint t = 0; t < self->n_tracks; t++)
    pp_track_free (self->tracks[t]);
  g_free (self->tracks);
  g_free (self->paths);
  g_free (self->functions);
  g_free (self->events);
  g_free (self->counters);
  g_string_chunk_free (self->texts);
}

void
pp_trace_unref (PpTrace *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

PpTrace *
pp_trace_new_range (const PpTrace *self, gint64 from, gint64 to)
{
  PpTrace *range = g_atomic_rc_box_dup (sizeof *self, (PpTrace *)self);
  range->whole = pp_trace_ref (self->whole != NULL ? self->whole : self);
  range->from = CLAMP (from, 0, self->duration);
  range->until = to >= self->duration ? self->duration + 1 : MAX (to, range->from + 1);
  return range;
}

const PpTrace *
pp_trial_require_trace (const PpTrial *trial, GError **error)
{
  if (pp_trial_get_trace (trial) == NULL)
    pp_fail (error, PP_ERROR_NO_DATA,
             _ ("“%s” is a profile, which does not say when things happened. Run the program with TAU_TRACE=1 to "
                "record a trace."),
             pp_trial_get_name (trial));
  return pp_trial_get_trace (trial);
}

static int
compare_id_with_track (const void *id, const void *track)
{
  return pp_thread_id_compare (id, &(*(PpTrack *const *)track)->id);
}

/* The position of a thread's track, or PP_NONE. */
static guint
find_track (const PpTrace *self, PpThreadId id)
{
  PpTrack **found = bsearch (&id, self->tracks, self->n_tracks, sizeof (PpTrack *), compare_id_with_track);
  return found != NULL ? (guint)(found - self->tracks) : PP_NONE;
}

const PpTrack *
pp_trial_get_track (const PpTrial *trial, guint thread)
{
  const PpTrace *trace = pp_trial_get_trace (trial);
  return trace->tracks[find_track (trace, pp_trial_get_thread_id (trial, thread))];
}

guint *
pp_trial_dup_traced_functions (const PpTrial *trial)
{
  const PpTrace *trace = pp_trial_get_trace (trial);
  guint *functions = g_new (guint, trace->n_functions);
  for (guint f = 0; f < trace->n_functions; f++)
    functions[f] = pp_trial_find_function (trial, trace->functions[f].name);
  return functions;
}

const PpMessageEnd *
pp_trace_get_partner (const PpTrace *self, PpDirection direction, const PpMessageEnd *end, guint *track)
{
  if (end->partner == PP_NONE)
    return NULL;
  guint low = 0;
  for (guint high = self->n_tracks; high - low > 1;)
    {
      guint middle = low + (high - low) / 2;
      if (self->tracks[middle]->messages[!direction].first <= end->partner)
        low = middle;
      else
        high = middle;
    }
  *track = low;
  const PpMessageList *list = &self->tracks[low]->messages[!direction];
  return &list->ends[end->partner - list->first];
}

char *
pp_trace_format_time (const PpTrace *self, gint64 time)
{
  static const char *const units[] = { "µs", "ms", "s" };
  gint64 unit_ticks = self->ticks_per_microsecond;
  guint unit = 0;
  for (; unit + 1 < G_N_ELEMENTS (units) && (time >= 1000 * unit_ticks || time == 0); unit++)
    unit_ticks *= 1000;

  GString *text = g_string_new (NULL);
  g_string_printf (text, "%" G_GINT64_FORMAT "%s", time / unit_ticks, time % unit_ticks != 0 ? "." : "");
  for (gint64 rest = time % unit_ticks; rest != 0; rest = rest * 10 % unit_ticks)
    g_string_append_c (text, '0' + rest * 10 / unit_ticks);
  g_string_append_printf (text, " %s", units[unit]);
  return g_string_free (text, FALSE);
}
