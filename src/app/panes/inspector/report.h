/* What the inspector says about a selection, as text and links. No GTK here: it is made on a worker. */
#pragma once

#include "model/query/selection.h"

/* More threads than this share a band of the picture. */
#define PP_MAX_BANDS 96

typedef struct
{
  char *label, *value;
  char *detail; /* small print under the label, or NULL */
  double share; /* from 0 to 1, for a bar; or 0 */
  /* Where it leads. With none of these it is no link. */
  guint function;
  int thread;
  const char *view;
} PpReportLine;

typedef struct
{
  const char *heading; /* or NULL */
  GArray *lines;       /* PpReportLine */
  char *hint;          /* a sentence under the lines, or NULL */
  gboolean has_picture;
} PpReportSection;

/* A function's values in the order of the threads, as shares of the largest. */
typedef struct
{
  guint n_bands;
  double low[PP_MAX_BANDS], high[PP_MAX_BANDS]; /* NAN where no thread of the band has the function */
  double mean;
  guint top_band;
  char *first_label, *last_label;
} PpSpread;

typedef struct
{
  PpSelection *selection;
  char *title, *tooltip;
  char *position;       /* in the source, or NULL */
  char *figure, *share; /* "157.9 s" and "18.2 %"; the second may be "" */
  char *caption;        /* what the figure is: "Exclusive TIME, Mean" */
  GArray *sections;     /* PpReportSection */
  PpSpread spread;
} PpReport;

/* On the selected function, else on the run. */
PpReport *pp_report_new (const PpSelection *selection);
void pp_report_free (PpReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpReport, pp_report_free)
