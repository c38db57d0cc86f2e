/* A run of one file for each rank, in a format whose metrics are known only once a file has been read. A reader
 * turns one file into a PpPart; the rest is done here, on all cores. */
#pragma once

#include "io/format.h"
#include "io/other/common/graph.h"
#include "io/other/common/stacks.h"

typedef struct
{
  guint node, metric; /* of the part's stacks and metrics */
  double value;
} PpStackSample;

/* It has samples or a graph. */
typedef struct
{
  PpThreadId id;
  GArray *samples;
  PpGraph *graph; /* of the routines of the part's stacks, with all its metrics */
  GPtrArray *metadata;
} PpPartThread;

typedef struct
{
  guint index;                /* among the run's parts */
  gint32 rank;                /* the last number in the file's name, else its index */
  gboolean ranked;            /* the name has such a number */
  const char *const *sequels; /* the further files of this rank, "NAME.1" and so on; only callgrind has any */
  guint n_sequels;
  const PpWork *work;
  PpStacks *stacks;
  gboolean lacks_callers; /* the samples have only their innermost routine, so inclusive values are missing */
  GArray *metrics;        /* PpMetric, of which the name and the unit count */
  GPtrArray *threads;     /* PpPartThread */
  GPtrArray *metadata;    /* of all its threads */
  char *note;             /* for the user, or NULL; it goes after the file's name */
} PpPart;

/* Errors name the file. */
typedef gboolean (*PpPartFunc) (PpPart *part, PpInput *input, GError **error);
gboolean pp_parts_read (PpReading *reading, PpPartFunc read, GError **error);

/* The metric of that name, which is added if it is new. With @unit NULL the name decides it. PP_NONE past the limit. */
guint pp_part_intern_metric (PpPart *self, PpSpan name, const PpUnit *unit, GError **error);
/* A thread of the part's rank. With @has_graph, all metrics are known. */
PpPartThread *pp_part_add_thread (PpPart *self, gint32 thread, gboolean has_graph);
/* For the metadata of a part or a thread. */
void pp_part_add_attribute (GPtrArray *metadata, const char *key, PpSpan value);

typedef gboolean (*PpLineFunc) (gpointer data, PpSpan line, GError **error);
/* Gives @take each line, and then one with NULL data. Errors do not name the file. */
gboolean pp_part_read_lines (PpPart *self, PpInput *input, PpLineFunc take, gpointer data, GError **error);
