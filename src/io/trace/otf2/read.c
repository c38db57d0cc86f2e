/* OTF2 archives, as Score-P and TAU write them: the anchor NAME.otf2, NAME.def, and a folder NAME with the events. */
#include "io/trace/finish.h"

#if HAVE_OTF2

#include "io/trace/otf2/definitions.h"

#include <otf2/OTF2_Pthread_Locks.h>
#include <stdatomic.h>

#define TICKS_PER_MICROSECOND 1000
#define EVENTS_AT_ONCE 100000

typedef struct
{
  PpReading *reading;
  PpRecording *recording;
  OTF2_Reader *reader;
  const PpOtf2Definitions *definitions;
  OTF2_EvtReaderCallbacks *callbacks;
  atomic_uint_fast64_t n_unknown;
} Archive;

typedef struct
{
  Archive *archive;
  PpRecorder *recorder;
  gint32 node;
  /* Counters are read before the entry or exit that they belong to. */
  guint n_readings;
  struct
  {
    guint counter;
    guint64 value;
  } readings[PP_MAX_COUNTERS];
} Thread;

static OTF2_CallbackCode
take_call (Thread *self, OTF2_TimeStamp time, OTF2_RegionRef region, void (*record) (PpRecorder *, gint64, guint))
{
  guint function = pp_otf2_find_function (self->archive->definitions, region);
  if (function != PP_NONE)
    record (self->recorder, pp_otf2_get_time (self->archive->definitions, time), function);
  else
    self->archive->n_unknown++;
  for (guint i = 0; i < self->n_readings; i++)
    pp_recorder_read_counter (self->recorder, self->readings[i].counter, self->readings[i].value);
  self->n_readings = 0;
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode
take_message (Thread *self, PpDirection direction, OTF2_TimeStamp time, uint32_t peer, OTF2_CommRef comm, uint32_t tag,
              uint64_t size)
{
  const PpOtf2Definitions *definitions = self->archive->definitions;
  PpChannel channel = { pp_otf2_find_node (definitions, comm, peer, self->node), tag };
  pp_recorder_add_message (self->recorder,
                           &(PpMessage){ direction, pp_otf2_get_time (definitions, time), channel, size });
  return OTF2_CALLBACK_SUCCESS;
}

/* What the library gives every callback first. */
#define EVENT OTF2_LocationRef location, OTF2_TimeStamp time, uint64_t position, void *data, OTF2_AttributeList *list
#define MESSAGE uint32_t peer, OTF2_CommRef comm, uint32_t tag, uint64_t size

static OTF2_CallbackCode
on_enter (EVENT, OTF2_RegionRef region)
{
  return take_call (data, time, region, pp_recorder_enter);
}

static OTF2_CallbackCode
on_leave (EVENT, OTF2_RegionRef region)
{
  return take_call (data, time, region, pp_recorder_leave);
}

static OTF2_CallbackCode
on_send (EVENT, MESSAGE)
{
  return take_message (data, PP_SENDS, time, peer, comm, tag, size);
}

static OTF2_CallbackCode
on_isend (EVENT, MESSAGE, uint64_t request)
{
  return take_message (data, PP_SENDS, time, peer, comm, tag, size);
}

static OTF2_CallbackCode
on_receive (EVENT, MESSAGE)
{
  return take_message (data, PP_RECEIVES, time, peer, comm, tag, size);
}

static OTF2_CallbackCode
on_ireceive (EVENT, MESSAGE, uint64_t request)
{
  return take_message (data, PP_RECEIVES, time, peer, comm, tag, size);
}

static double
get_number (OTF2_Type type, OTF2_MetricValue value)
{
  if (type == OTF2_TYPE_DOUBLE)
    return value.floating_point;
  return type == OTF2_TYPE_INT64 ? (double)value.signed_int : (double)value.unsigned_int;
}

static OTF2_CallbackCode
on_metric (EVENT, OTF2_MetricRef metric, uint8_t n, const OTF2_Type *types, const OTF2_MetricValue *values)
{
  Thread *self = data;
  for (guint i = 0; i < n; i++)
    {
      const PpOtf2Member *member = pp_otf2_find_member (self->archive->definitions, metric, i);
      if (member == NULL)
        self->archive->n_unknown++;
      else if (!member->is_counter)
        pp_recorder_add_sample (self->recorder, pp_otf2_get_time (self->archive->definitions, time), member->number,
                                get_number (types[i], values[i]) * member->factor);
      else if (self->n_readings < PP_MAX_COUNTERS)
        {
          self->readings[self->n_readings].counter = member->number;
          self->readings[self->n_readings++].value = values[i].unsigned_int;
        }
    }
  return OTF2_CALLBACK_SUCCESS;
}

static OTF2_EvtReaderCallbacks *
callbacks_new (void)
{
  OTF2_EvtReaderCallbacks *callbacks = OTF2_EvtReaderCallbacks_New ();
  OTF2_EvtReaderCallbacks_SetEnterCallback (callbacks, on_enter);
  OTF2_EvtReaderCallbacks_SetLeaveCallback (callbacks, on_leave);
  OTF2_EvtReaderCallbacks_SetMpiSendCallback (callbacks, on_send);
  OTF2_EvtReaderCallbacks_SetMpiIsendCallback (callbacks, on_isend);
  OTF2_EvtReaderCallbacks_SetMpiRecvCallback (callbacks, on_receive);
  OTF2_EvtReaderCallbacks_SetMpiIrecvCallback (callbacks, on_ireceive);
  OTF2_EvtReaderCallbacks_SetMetricCallback (callbacks, on_metric);
  return callbacks;
}

static const char *
get_anchor (const Archive *self)
{
  return self->reading->paths->pdata[0];
}

/* They map the location's references and clock to the archive's. A location need not have any. */
static void
read_local_definitions (OTF2_Reader *reader, OTF2_LocationRef location)
{
  OTF2_DefReader *definitions = OTF2_Reader_GetDefReader (reader, location);
  pp_otf2_begin ();
  if (definitions == NULL)
    return;
  uint64_t n_read;
  OTF2_Reader_ReadAllLocalDefinitions (reader, definitions, &n_read);
  OTF2_Reader_CloseDefReader (reader, definitions);
}

static gboolean
read_location (gsize item, guint worker, gpointer data, GError **error)
{
  Archive *self = data;
  const PpOtf2Location *location = &g_array_index (pp_otf2_get_locations (self->definitions), PpOtf2Location, item);
  if (!pp_reading_wants (self->reading, location->id))
    return TRUE;

  g_autoptr (PpRecorder) recorder = pp_recorder_new (self->recording, location->id);
  if (location->host[0] != '\0')
    pp_recorder_add_metadata (recorder, pp_span ("Hostname"), pp_span (location->host));
  read_local_definitions (self->reader, location->ref);
  OTF2_EvtReader *events = OTF2_Reader_GetEvtReader (self->reader, location->ref);
  if (events != NULL)
    {
      Thread thread = { self, recorder, location->id.node };
      OTF2_Reader_RegisterEvtCallbacks (self->reader, events, self->callbacks, &thread);
      uint64_t n_read = EVENTS_AT_ONCE;
      while (n_read == EVENTS_AT_ONCE && !g_cancellable_is_cancelled (self->reading->work.cancellable)
             && OTF2_Reader_ReadLocalEvents (self->reader, events, EVENTS_AT_ONCE, &n_read) == OTF2_SUCCESS)
        ;
      OTF2_Reader_CloseEvtReader (self->reader, events);
    }
  return pp_otf2_check (get_anchor (self), error) && pp_recorder_finish (recorder, error);
}

static gboolean
read_events (Archive *self, GError **error)
{
  const GArray *locations = pp_otf2_get_locations (self->definitions);
  for (guint i = 0; i < locations->len; i++)
    OTF2_Reader_SelectLocation (self->reader, g_array_index (locations, PpOtf2Location, i).ref);
  OTF2_Reader_OpenDefFiles (self->reader);
  OTF2_Reader_OpenEvtFiles (self->reader);
  if (!pp_otf2_check (get_anchor (self), error))
    return FALSE;

  self->callbacks = callbacks_new ();
  gboolean done
      = pp_work_run (&self->reading->work, _ ("Reading the trace"), locations->len, read_location, self, error);
  OTF2_EvtReaderCallbacks_Delete (self->callbacks);
  return done;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OTF2_Reader, OTF2_Reader_Close)

static gboolean
read_archive (PpReading *reading, GError **error)
{
  const char *anchor = reading->paths->pdata[0];
  if (!g_str_has_suffix (anchor, ".otf2"))
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("%s: The name of an OTF2 anchor file must end in .otf2"), anchor);
  pp_otf2_begin ();
  g_autoptr (OTF2_Reader) reader = OTF2_Reader_Open (anchor);
  if (reader == NULL)
    return pp_otf2_check (anchor, error)
           && pp_fail (error, PP_ERROR_DAMAGED, _ ("%s: This is not an OTF2 archive"), anchor);
  OTF2_Reader_SetSerialCollectiveCallbacks (reader);
  OTF2_Pthread_Reader_SetLockingCallbacks (reader, NULL);

  g_autoptr (PpRecording) recording = pp_recording_new (TICKS_PER_MICROSECOND);
  g_autoptr (PpOtf2Definitions) definitions = pp_otf2_definitions_read (reader, recording);
  Archive self = { reading, recording, reader, definitions };
  if (!pp_otf2_check (anchor, error) || !read_events (&self, error))
    return FALSE;
  pp_reading_note_count (reading, _ ("Events that the archive does not define, which were ignored"), self.n_unknown);
  return pp_reading_finish_trace (reading, recording, error);
}

#else

static gboolean
read_archive (PpReading *reading, GError **error)
{
  return pp_fail (error, PP_ERROR_FAILED,
                  _ ("%s: This build of paraprof cannot read OTF2: it was made without libotf2"),
                  (const char *)reading->paths->pdata[0]);
}

#endif

/* The magic word follows a chunk header and a mark of the byte order. */
static gboolean
sniff (PpSpan head)
{
  return head.length > 6 && memcmp (head.data + 2, "OTF2", 5) == 0;
}

static gboolean
is_readable (const char *path)
{
  return HAVE_OTF2;
}

const PpFormat pp_format_otf2 = {
  .names = PP_NAMES ("otf2"),
  .patterns = PP_PATTERNS ({ "*.otf2", 13 }),
  .join = PP_JOIN_NONE,
  .sniff = sniff,
  .read = read_archive,
  .is_whole_trace = is_readable,
};
