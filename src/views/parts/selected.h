/* Parts that show the selected measure, and threads side by side. */
#pragma once

#include "model/threads/threads.h"
#include "views/parts/parts.h"

/* pp_chart_begin() with the title "@subject: Exclusive TIME"; without @subject, only the measure. */
cairo_rectangle_t pp_chart_begin_measure (PpScene *scene, const PpSelection *selection, PpUses uses,
                                          const char *subject);
/* An axis for the selected measure as it is shown. */
PpAxis pp_chart_get_measure_axis (const PpSelection *selection, double min, double max);
/* A value of the selected measure, with its unit. */
char *pp_chart_format_value (const PpSelection *selection, double value);
/* Its percentage of the whole; NULL for a measure that has none. */
char *pp_chart_format_percent (const PpSelection *selection, int thread, guint function);

/* Labels under @plot, across which the @threads of the trial stand side by side. They take a line's height. */
void pp_chart_add_thread_axis (PpScene *scene, cairo_rectangle_t plot, const PpTrial *trial, const guint *threads,
                               PpThreadOrder order);
/* How many threads to step from one label to the next, at least @least: a rank's threads times a power of two. */
guint pp_chart_get_thread_stride (const PpTrial *trial, double least);
