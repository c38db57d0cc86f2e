/* The text of a tooltip: plain lines, of which the first is its heading. No name from a profile breaks a line. */
#pragma once

#include "model/query/selection.h"

/* @text on one line, and shortened if it is very long. */
char *pp_tooltip_dup_line (const char *text);

GString *pp_tooltip_new (const char *heading);
void pp_tooltip_add_line (GString *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* "Speedup: 1.8" */
void pp_tooltip_add_value (GString *self, const char *label, const PpUnit *unit, double value, PpTimeUnit time_unit);
/* "Inclusive TIME: 2 s (25 %)". @percent may be NAN. */
void pp_tooltip_add_measure (GString *self, const PpSelection *selection, PpMeasure measure, double value,
                             double percent);
/* The label of @thread, and what was measured of @function there. */
void pp_tooltip_add_function (GString *self, const PpSelection *selection, int thread, guint function);

/* The usual tooltips. */
char *pp_tooltip_describe_function (const PpSelection *selection, int thread, guint function);
char *pp_tooltip_describe_thread (const PpSelection *selection, int thread);
