/* The stored values of one Cube metric: a row for some of the calls, with a value for each location. */
#pragma once

#include "io/other/common/tally.h"
#include "io/other/cube/anchor.h"
#include "io/other/cube/archive.h"

typedef enum
{
  PP_CUBE_REAL,
  PP_CUBE_SIGNED,
  PP_CUBE_UNSIGNED,
  PP_CUBE_SAMPLES, /* the statistics of a user event */
} PpCubeEncoding;

typedef struct
{
  const char *name;
  PpCubeEncoding encoding;
  guint size; /* bytes */
  PpPool pool;
} PpCubeType;

/* A zeroed one has no rows, which stands for zeros. */
typedef struct
{
  const PpCubeMetric *metric;
  const PpCubeType *type;
  gboolean inclusive, big_endian;
  guint n_rows;
  guint *calls;     /* by row */
  const char *rows; /* in the archive, or in @unpacked */
  gsize row_size;
  PpBuffer unpacked;
} PpCubeValues;

/* NULL for a metric that is only a formula, or whose values are not single numbers or samples. */
const PpCubeType *pp_cube_find_type (const PpCubeMetric *metric);

/* @self has its metric and type, and borrows from @archive. */
gboolean pp_cube_values_read (PpCubeValues *self, const PpCubeAnchor *anchor, GHashTable *archive, GError **error);
void pp_cube_values_clear (PpCubeValues *self);

double pp_cube_values_get (const PpCubeValues *self, guint row, guint column);
PpSamples pp_cube_values_get_samples (const PpCubeValues *self, guint row, guint column);
