/* What anchor.xml says of a Cube profile: its metrics, its call tree and its threads. */
#pragma once

#include "io/other/common/stacks.h"

typedef struct
{
  char *id, *type; /* the type is INCLUSIVE, EXCLUSIVE, or that of a metric that has only a formula */
  char *name, *unique_name, *value_type, *unit;
} PpCubeMetric;

typedef struct
{
  guint parent; /* PP_NONE for a root */
  guint end;    /* just past its subtree */
  guint node;   /* in the stacks, where calls that differ only in their parameters are one */
} PpCubeCall;

typedef struct
{
  guint column; /* of its values */
  PpThreadId id;
  char *name, *host;
} PpCubeLocation;

typedef struct
{
  GArray *metrics;
  GArray *calls; /* depth first */
  GArray *locations;
  PpStacks *stacks;
} PpCubeAnchor;

/* The run's metadata goes straight to @builder. */
PpCubeAnchor *pp_cube_anchor_parse (PpSpan xml, PpBuilder *builder, GError **error);
void pp_cube_anchor_free (PpCubeAnchor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpCubeAnchor, pp_cube_anchor_free)
