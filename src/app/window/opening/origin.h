/* Where some open trials came from, so that they can be read again. */
#pragma once

#include "io/load.h"

typedef struct
{
  /* These never change, so workers may read them. */
  GStrv paths;
  char *format, *ranks;

  /* These are the main thread's. */
  GPtrArray *files;  /* as last read */
  GPtrArray *trials; /* the session's, in the order read; NULL for one that was closed */
  guint64 stamp;     /* their fingerprint before they were last read, or 0 */
} PpOrigin;

/* @options may be NULL. */
PpOrigin *pp_origin_new (const char *const *paths, const PpLoadOptions *options);
PpOrigin *pp_origin_copy (const PpOrigin *self);
PpOrigin *pp_origin_ref (PpOrigin *self);
void pp_origin_unref (PpOrigin *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpOrigin, pp_origin_unref)

/* @fresh with the name and the derived metrics that the user gave to @old. */
PpTrial *pp_origin_dup_successor (const PpTrial *old, const PpTrial *fresh);
