/* Makes a trial whose rows are sums of the rows of another, on the same threads and with the same metrics. */
#pragma once

#include "model/calls/paths/sums.h"
#include "model/cube/builder.h"

typedef struct
{
  const PpTrial *source;
  PpBuilder *builder;
  GArray *terms; /* PpTerm, whose targets are functions of @builder */
  gboolean keep_events;
} PpRemap;

PpRemap pp_remap_init (const PpTrial *source, gboolean keep_events);
void pp_remap_clear (PpRemap *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PpRemap, pp_remap_clear)

void pp_remap_add (PpRemap *self, PpTerm term);
PpTrial *pp_remap_finish (PpRemap *self, const char *name, GError **error);
