/* The global definitions of an OTF2 archive, in the terms of a recording. */
#pragma once

#include "io/trace/otf2/errors.h"
#include "model/trace/record/recording.h"

typedef struct PpOtf2Definitions PpOtf2Definitions;

typedef struct
{
  OTF2_LocationRef ref;
  PpThreadId id; /* the node is the MPI rank, or else the process's position */
  const char *host;
} PpOtf2Location;

typedef struct
{
  gboolean is_counter; /* read at entries and exits; otherwise a user event */
  guint number;        /* in the recording */
  double factor;
} PpOtf2Member;

/* Failures are left to pp_otf2_check(). */
PpOtf2Definitions *pp_otf2_definitions_read (OTF2_Reader *reader, PpRecording *recording);
void pp_otf2_definitions_free (PpOtf2Definitions *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpOtf2Definitions, pp_otf2_definitions_free)

const GArray *pp_otf2_get_locations (const PpOtf2Definitions *self);
/* Nanoseconds, since 1970 if the archive has a date. */
gint64 pp_otf2_get_time (const PpOtf2Definitions *self, OTF2_TimeStamp stamp);
/* PP_NONE if it is not defined. */
guint pp_otf2_find_function (const PpOtf2Definitions *self, OTF2_RegionRef region);
/* NULL if it is not defined. */
const PpOtf2Member *pp_otf2_find_member (const PpOtf2Definitions *self, OTF2_MetricRef metric, guint position);
/* The node that has @rank in @comm, for a message of node @own. */
gint32 pp_otf2_find_node (const PpOtf2Definitions *self, OTF2_CommRef comm, guint32 rank, gint32 own);
