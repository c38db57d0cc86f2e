/* The last stage of every trace reader. */
#pragma once

#include "io/format.h"
#include "model/trace/record/recording.h"

/* Gives the reading's builder the trace and its totals, and tells the user what was repaired. */
gboolean pp_reading_finish_trace (PpReading *self, PpRecording *recording, GError **error);
/* Notes "@what: @count", unless the count is 0. */
void pp_reading_note_count (PpReading *self, const char *what, guint64 count);
