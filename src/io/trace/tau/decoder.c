/* TAU spreads one event over several records: a user event is 0, its value, 0; counter readings follow an entry or
 * exit; a message follows its size; and a flush of TAU's buffer can come between any two of them. */
#include "io/trace/tau/decoder.h"

#define MAX_TIME (G_MAXINT64 / 2)

typedef struct
{
  const PpEdfEntry *entry; /* NULL if there is none */
  gint64 time, value;
} Held;

struct PpTauDecoder
{
  PpRecorder *recorder;
  const PpEdf *edf;
  Held event;         /* the last record of a user event that may go on */
  gboolean has_value; /* it was the second of three */
  Held size;
  Held flush; /* from its time to its value */
  PpRecording *recording;
  PpThreadId id;
  guint64 n_unknown;
};

PpTauDecoder *
pp_tau_decoder_new (PpRecording *recording, const PpEdf *edf, PpThreadId id)
{
  PpTauDecoder *self = g_new (PpTauDecoder, 1);
  *self = (PpTauDecoder){ pp_recorder_new (recording, id), edf, .recording = recording, .id = id };
  return self;
}

void
pp_tau_decoder_free (PpTauDecoder *self)
{
  pp_recorder_free (self->recorder);
  g_free (self);
}

/* A size that no message followed is an ordinary user event. */
static void
release_size (PpTauDecoder *self)
{
  if (self->size.entry != NULL)
    pp_recorder_add_sample (self->recorder, self->size.time, self->size.entry->number, self->size.value);
  self->size.entry = NULL;
}

static void
release_event (PpTauDecoder *self)
{
  Held event = self->event;
  self->event.entry = NULL;
  self->has_value = FALSE;
  if (event.entry->kind == PP_EDF_MESSAGE_SIZE)
    {
      release_size (self);
      self->size = event;
    }
  else if (event.entry->kind == PP_EDF_METADATA && event.value == 1)
    pp_recorder_add_metadata (self->recorder, pp_span (event.entry->key), pp_span (event.entry->value));
  else
    pp_recorder_add_sample (self->recorder, event.time, event.entry->number, event.value);
}

static void
release_flush (PpTauDecoder *self)
{
  pp_recorder_enter (self->recorder, self->flush.time, self->flush.entry->number);
  pp_recorder_leave (self->recorder, self->flush.value, self->flush.entry->number);
  self->flush.entry = NULL;
}

static inline void
release_held (PpTauDecoder *self)
{
  if (G_UNLIKELY (self->event.entry != NULL))
    release_event (self);
  if (G_UNLIKELY (self->flush.entry != NULL))
    release_flush (self);
}

static void
take_event (PpTauDecoder *self, Held record)
{
  if (self->event.entry == record.entry && !self->has_value)
    {
      self->event = record;
      self->has_value = TRUE;
      return;
    }
  gboolean closes = self->event.entry == record.entry && record.value == 0;
  if (self->event.entry != NULL)
    release_event (self);
  if (closes)
    return;
  self->event = record;
  if (record.value != 0)
    release_event (self);
}

static void
take_flush (PpTauDecoder *self, Held record)
{
  if (record.value > 0 && self->flush.entry != NULL)
    release_flush (self);
  if (record.value > 0)
    self->flush = record;
  self->flush.value = record.time;
}

static void
take_message (PpTauDecoder *self, PpDirection direction, const PpTauRecord *record, gint64 time)
{
  release_held (self);
  PpMessage message = { direction, time };
  message.channel = pp_tau_message_unpack (record->parameter, &message.size);
  if (self->size.entry != NULL && self->size.value >= 0
      && (self->size.value & PP_TAU_SIZE_MASK) == (gint64)message.size)
    {
      message.size = self->size.value;
      self->size.entry = NULL;
    }
  if (G_LIKELY (record->node == (guint16)self->id.node))
    pp_recorder_add_message (self->recorder, &message);
  else
    pp_recording_add_remote_message (self->recording, (PpThreadId){ record->node, self->id.context, record->thread },
                                     &message);
}

static inline void
take_record (PpTauDecoder *self, const PpEdfEntry *entry, const PpTauRecord *record)
{
  gint64 time = MIN (record->time, MAX_TIME);
  if (G_LIKELY (entry->kind == PP_EDF_FUNCTION))
    {
      release_held (self);
      if (record->parameter > 0)
        pp_recorder_enter (self->recorder, time, entry->number);
      else if (record->parameter < 0)
        pp_recorder_leave (self->recorder, time, entry->number);
    }
  else if (entry->kind == PP_EDF_COUNTER)
    pp_recorder_read_counter (self->recorder, entry->number, record->parameter);
  else if (entry->kind == PP_EDF_SEND || entry->kind == PP_EDF_RECEIVE)
    take_message (self, entry->kind == PP_EDF_SEND ? PP_SENDS : PP_RECEIVES, record, time);
  else if (entry->kind == PP_EDF_FLUSH)
    take_flush (self, (Held){ entry, time, record->parameter });
  else if (entry->kind != PP_EDF_IGNORED)
    take_event (self, (Held){ entry, time, record->parameter });
}

void
pp_tau_decoder_feed (PpTauDecoder *self, const char *records, gsize n, PpTauLayout layout)
{
  for (gsize i = 0; i < n; i++)
    {
      PpTauRecord record = pp_tau_record_read (records + i * layout.size, layout);
      const PpEdfEntry *entry = pp_edf_find (self->edf, record.id);
      if (G_LIKELY (entry != NULL))
        take_record (self, entry, &record);
      else
        self->n_unknown++;
    }
}

PpRecorder *
pp_tau_decoder_get_recorder (const PpTauDecoder *self)
{
  return self->recorder;
}

guint64
pp_tau_decoder_get_n_unknown (const PpTauDecoder *self)
{
  return self->n_unknown;
}

gboolean
pp_tau_decoder_finish (PpTauDecoder *self, GError **error)
{
  release_held (self);
  release_size (self);
  return pp_recorder_finish (self->recorder, error);
}
