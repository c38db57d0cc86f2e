/* What a format tells the loader, and what its reader is given. A new format is one file that defines a PpFormat,
 * and its row in the table of format.c. */
#pragma once

#include "io/files/input.h"
#include "io/ranks.h"
#include "io/text/span.h"
#include "io/work.h"
#include "model/cube/builder.h"

/* One run being read. */
typedef struct
{
  const GPtrArray *paths; /* at least one, sorted */
  PpInput *input;         /* the first, open at its start: always with PP_JOIN_NONE, else it may be NULL */
  PpBuilder *builder;     /* for the reader to feed; the loader finishes it */
  PpWork work;            /* damage that leaves the rest readable goes to pp_work_tolerate() */
  PpLoaded *loaded;       /* a reader that opens files other than its paths adds them here */
  const PpRanks *ranks;
  guint share, n_shares;
  int found_wanted, found_unwanted;
} PpReading;

/* Whether to feed a thread. A reader that never asks has the other ranks taken out afterwards. For any worker. */
gboolean pp_reading_wants (PpReading *self, PpThreadId id);
/* Tells the user of a choice that was made. Not for workers. */
void pp_reading_note (PpReading *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Which files make up one run. A file's shape is its name without ".gz" and with '#' for each number that stands
 * between dots: "profile.#.#.#". */
typedef enum
{
  PP_JOIN_NONE,  /* each file is a run */
  PP_JOIN_SHAPE, /* the files of one shape, if it has a '#' */
  PP_JOIN_ALL,   /* all the files and folders that match its patterns, which are not sniffed */
} PpJoin;

typedef struct
{
  const char *glob;  /* for shapes, with '*' and '?' */
  int preference;    /* of what a folder holds, the highest is opened: 100 is for profile.N.C.T, 20 for .ppk */
  const char *joins; /* the shape that these files make one run with, if it is not their own */
} PpPattern;

typedef struct
{
  const char *const *names;  /* for -f: ours, then ParaProf's; ends with NULL */
  const PpPattern *patterns; /* what to look for in a folder; ends with a NULL glob */
  PpJoin join;
  const char *profiler; /* the tool that writes it; NULL for TAU */
  /* Whether a file that starts with @head, at least PP_HEAD_SIZE bytes if it has them, is of this format. */
  gboolean (*sniff) (PpSpan head);
  /* Errors name the file, and the line if there are lines. */
  gboolean (*read) (PpReading *reading, GError **error);
  /* Of trace formats only: whether all that is needed to read @path is there. */
  gboolean (*is_whole_trace) (const char *path);
} PpFormat;

/* The initializers of PpFormat's lists. */
#define PP_NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define PP_PATTERNS(...) ((const PpPattern[]){ __VA_ARGS__, { NULL } })

const PpFormat *pp_format_find (const char *name, GError **error);
/* NULL if no format knows @head. */
const PpFormat *pp_format_sniff (PpSpan head);
/* The format that looks for files of @shape, or NULL. With @only, no other format is tried. */
const PpFormat *pp_format_match (const char *shape, const PpFormat *only, const PpPattern **pattern);

/* Reads @reading with a builder of its own. A reader may call it for the parts of its run. A share that
 * has no threads gives NULL without an error. */
PpTrial *pp_format_read (const PpFormat *self, PpReading *reading, const char *name, GError **error);

extern const PpFormat pp_format_profiles, pp_format_ppk, pp_format_merged, pp_format_snapshots, pp_format_pprof,
    pp_format_ktau, pp_format_otf2, pp_format_trace, pp_format_cube, pp_format_perf, pp_format_callgrind,
    pp_format_gprof, pp_format_gptl, pp_format_folded;
