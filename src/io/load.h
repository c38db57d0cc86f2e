/* Opens whatever the user names: files, lists of files and folders, recognised by content. */
#pragma once

#include "model/cube/trial.h"

/* Called from any worker. @fraction is from 0 to 1, or negative if unknown. */
typedef void (*PpProgressFunc) (const char *stage, double fraction, gpointer data);

typedef struct
{
  const char *format;    /* a format's name, ours or ParaProf's; NULL to go by content */
  const char *ranks;     /* only these nodes: "0-3:8" or "0,4,8-10"; NULL for all */
  guint share, n_shares; /* only the nodes that leave @share when divided by @n_shares, of one run; 0 for all */
  /* Takes what is readable and lists the rest in PpLoaded.problems, instead of failing at a damaged part. */
  gboolean keep_going;
  /* For packing, after which scripts delete the input: a folder fails unless it is plain which profiles are meant. */
  gboolean for_packing;
  gboolean prefer_traces; /* over the profiles in the same folder */
  gboolean keep_apart;    /* each path is a run of its own, even where the names differ only in a number */
  GCancellable *cancellable;
  PpProgressFunc progress;
  gpointer progress_data;
} PpLoadOptions;

typedef struct
{
  GPtrArray *trials;   /* PpTrial, one for each run; none only if a share has no threads */
  GPtrArray *problems; /* messages on what could not be read, each naming its file and line */
  GPtrArray *notes;    /* messages on choices made: which kind of data was taken from a folder that has several */
  GPtrArray *further;  /* paths of more runs found on the way, such as spawn-N folders */
  GPtrArray *files;    /* paths of all the files read */
  const char *format;  /* the name of the first trial's format */
} PpLoaded;

/* @paths ends with NULL and may hold addresses in the trial library; none means the current folder. @options may be
 * NULL. It blocks, using all cores. */
PpLoaded *pp_load (const char *const *paths, const PpLoadOptions *options, GError **error);
void pp_loaded_free (PpLoaded *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpLoaded, pp_loaded_free)

/* The names that PpLoadOptions.format takes, aliases included, ending with NULL. */
GStrv pp_load_list_formats (void);
