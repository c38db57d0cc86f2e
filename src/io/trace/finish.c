#include "io/trace/finish.h"

#include "model/trace/query/profile.h"

void
pp_reading_note_count (PpReading *self, const char *what, guint64 count)
{
  if (count == 0)
    return;
  g_autofree char *number = pp_format_number (count);
  pp_reading_note (self, "%s: %s", what, number);
}

gboolean
pp_reading_finish_trace (PpReading *self, PpRecording *recording, GError **error)
{
  /* The loader has the message for this. */
  if (self->found_unwanted && !self->found_wanted)
    return TRUE;

  PpRepairs repairs;
  g_autoptr (PpTrace) trace = pp_recording_finish (recording, &repairs, error);
  if (trace == NULL)
    {
      g_prefix_error (error, "%s: ", (const char *)self->paths->pdata[0]);
      return FALSE;
    }
  if (!pp_work_report (&self->work, _ ("Adding up the trace"), -1, error))
    return FALSE;
  pp_trace_feed (trace, NULL, self->builder);

  pp_reading_note_count (self, _ ("The trace was cut short. Calls that were ended at their thread's last event"),
                         repairs.open_calls);
  pp_reading_note_count (self, _ ("Calls without an exit, which were ended with their caller"), repairs.missing_exits);
  pp_reading_note_count (self, _ ("Exits without an entry, which were ignored"), repairs.stray_exits);
  pp_reading_note_count (self, _ ("Entries and exits stamped earlier than the one before, which were moved up to it"),
                         repairs.early_events);
  pp_reading_note_count (self, _ ("The clocks of the nodes disagree. Messages that arrive before they are sent"),
                         trace->n_backward);
  if (!self->found_unwanted)
    pp_reading_note_count (self, _ ("Sends and receives whose other end is not in the trace"), trace->n_unpaired);
  return TRUE;
}
