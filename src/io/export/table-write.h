/* Any table as text for people, or as CSV or JSON for scripts. */
#pragma once

#include "model/table/table.h"

#include <stdio.h>

typedef enum
{
  /* The title, aligned columns with units, and the notes. Names come last, so that none is cut. */
  PP_TABLE_FORMAT_TEXT,
  /* These two have whole names and exact numbers in stored units. A tree gains the column "depth", and a table
   * with estimates the column "estimated". */
  PP_TABLE_FORMAT_CSV,
  PP_TABLE_FORMAT_JSON,
} PpTableFormat;

/* All zeros is the whole table as text. */
typedef struct
{
  PpTableFormat format;
  PpTimeUnit time_unit; /* for text */
  const guint *rows;    /* the rows to write, in order; NULL for all */
  guint n_rows;         /* the length of @rows */
  guint limit;          /* only the first so many, or of a tree the heaviest; 0 for all */
} PpTableStyle;

void pp_table_append (const PpTable *table, const PpTableStyle *style, GString *out);
/* Failures are left in the stream's error indicator. */
void pp_table_print (const PpTable *table, const PpTableStyle *style, FILE *stream);
