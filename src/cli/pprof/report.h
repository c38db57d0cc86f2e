/* pprof's layouts. Scripts read them by column, so every space is as TAU's pprof prints it and none is translated. */
#pragma once

#include "cli/pprof/listing.h"

typedef struct
{
  PpValue sort;
  gboolean by_name; /* instead of @sort */
  gboolean reverse;
  guint limit; /* further rows are pooled; PP_NONE for no limit */
  gboolean plain_milliseconds;
  gboolean only_summaries;
  gboolean extremes; /* also the minimum and maximum over the threads */
  gboolean dump;     /* the form for programs */
} PpPprofStyle;

/* To stdout. */
void pp_pprof_print_report (const PpListing *listing, const PpPprofStyle *style);
