/* An .edf file: what the ids in the records of one node, or of a merged trace, stand for. */
#pragma once

#include "model/trace/index.h"
#include "model/trace/record/recording.h"

typedef enum
{
  PP_EDF_IGNORED,
  PP_EDF_FUNCTION,
  PP_EDF_FLUSH, /* TAU writing its buffer: a function that can come between the records of another event */
  PP_EDF_COUNTER,
  PP_EDF_EVENT,
  PP_EDF_MESSAGE_SIZE, /* a user event with the true size of the message that follows */
  PP_EDF_METADATA,     /* a user event called "key | value" */
  PP_EDF_SEND,
  PP_EDF_RECEIVE,
} PpEdfKind;

typedef struct
{
  PpEdfKind kind;
  guint number; /* of the function, counter or event in the recording */
  char *key, *value;
} PpEdfEntry;

typedef struct
{
  PpIndex ids;
  GArray *entries; /* PpEdfEntry, by number of the id */
} PpEdf;

/* Adds the names to @recording. Errors name the file and line. */
PpEdf *pp_edf_read (const char *path, PpRecording *recording, GError **error);
void pp_edf_free (PpEdf *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpEdf, pp_edf_free)

/* NULL if the file does not define @id. */
static inline const PpEdfEntry *
pp_edf_find (const PpEdf *self, gint32 id)
{
  guint number = pp_index_find (&self->ids, (guint32)id);
  return number != PP_NONE ? &g_array_index (self->entries, PpEdfEntry, number) : NULL;
}

/* The file that goes with a trace file: events.3.edf for tautrace.3.0.0.trc, and app.edf for app.trc. */
char *pp_edf_dup_path (const char *trace_path);
/* The thread of tautrace.N.C.T.trc. A file with another name is a merged one. */
gboolean pp_trace_path_get_thread_id (const char *trace_path, PpThreadId *id);
