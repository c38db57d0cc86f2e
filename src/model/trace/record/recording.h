/* Makes a trace. A reader names things in the recording and gives each thread's events, in order, to a recorder.
 * Any worker may call the recording; a recorder is for one worker at a time. The result does not depend on the order.
 *
 * Times are the run's own clock, in ticks. Events need not be well formed: see PpRepairs. */
#pragma once

#include "model/text.h"
#include "model/trace/trace.h"

/* A run may last this many ticks: 104 days in nanoseconds. */
#define PP_MAX_TRACE_TICKS (G_GINT64_CONSTANT (1) << 53)

typedef struct PpRecording PpRecording;
typedef struct PpRecorder PpRecorder;

/* How often events did not make sense as they stood. */
typedef struct
{
  guint64 stray_exits;   /* from a function that was not entered: ignored */
  guint64 missing_exits; /* of functions whose caller returned: they end with it */
  guint64 open_calls;    /* still under way at a thread's last event: they end there */
  guint64 early_events;  /* entries and exits stamped before the one before: moved up to it */
} PpRepairs;

/* @ticks_per_microsecond is a power of ten. */
PpRecording *pp_recording_new (guint ticks_per_microsecond);
void pp_recording_free (PpRecording *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpRecording, pp_recording_free)

/* Names that are equal after normalising get the same number. */
guint pp_recording_add_function (PpRecording *self, PpSpan name, PpSpan group);
guint pp_recording_add_event (PpRecording *self, PpSpan name);
guint pp_recording_add_counter (PpRecording *self, PpSpan name);

typedef struct
{
  PpDirection direction;
  gint64 time;
  PpChannel channel;
  guint64 size;
} PpMessage;

/* A send or receive that one thread recorded on behalf of another, as in one-sided communication. */
void pp_recording_add_remote_message (PpRecording *self, PpThreadId id, const PpMessage *message);

/* Pairs the messages. Fails if there are no events, if a thread came twice, or past a limit. */
PpTrace *pp_recording_finish (PpRecording *self, PpRepairs *repairs, GError **error);

PpRecorder *pp_recorder_new (PpRecording *recording, PpThreadId id);
void pp_recorder_free (PpRecorder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpRecorder, pp_recorder_free)

void pp_recorder_enter (PpRecorder *self, gint64 time, guint function);
void pp_recorder_leave (PpRecorder *self, gint64 time, guint function);
/* The reading of a counter at the last entry or exit. */
void pp_recorder_read_counter (PpRecorder *self, guint number, guint64 reading);
void pp_recorder_add_sample (PpRecorder *self, gint64 time, guint event, double value);
void pp_recorder_add_message (PpRecorder *self, const PpMessage *message);
void pp_recorder_add_metadata (PpRecorder *self, PpSpan key, PpSpan value);
/* Makes room for @factor times the events so far. Many threads that all grow in small steps leave holes in the heap. */
void pp_recorder_reserve (PpRecorder *self, double factor);
/* Hands the thread to the recording, unless it had no events. Fails past a limit. */
gboolean pp_recorder_finish (PpRecorder *self, GError **error);
