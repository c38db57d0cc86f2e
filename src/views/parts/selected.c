#include "views/parts/selected.h"

#define MAX_THREADS_PER_RANK 1024

cairo_rectangle_t
pp_chart_begin_measure (PpScene *scene, const PpSelection *selection, PpUses uses, const char *subject)
{
  g_autofree char *measure = pp_trial_dup_measure_label (selection->trial, selection->measure);
  g_autofree char *title = subject != NULL ? g_strdup_printf ("%s: %s", subject, measure) : g_strdup (measure);
  return pp_chart_begin (scene, selection, uses, title);
}

PpAxis
pp_chart_get_measure_axis (const PpSelection *selection, double min, double max)
{
  return (PpAxis){ .min = min,
                   .max = max,
                   .unit = pp_selection_get_shown_unit (selection),
                   .time_unit = selection->time_unit,
                   .title = pp_value_get_label (selection->measure.value) };
}

char *
pp_chart_format_value (const PpSelection *selection, double value)
{
  PpUnit unit = pp_selection_get_unit (selection);
  return pp_unit_format (&unit, value, selection->time_unit);
}

char *
pp_chart_format_percent (const PpSelection *selection, int thread, guint function)
{
  double percent = pp_trial_get_percent (selection->trial, thread, function, selection->measure);
  return isnan (percent) ? NULL : pp_unit_format (&pp_unit_percent, percent, PP_TIME_AUTO);
}

/* How many threads the first rank has, if the others may well have as many; else 1. */
static guint
count_threads_per_rank (const PpTrial *trial)
{
  guint n_threads = pp_trial_get_n_threads (trial), n = 1;
  while (n < MIN (n_threads, MAX_THREADS_PER_RANK)
         && pp_trial_get_thread_id (trial, n).node == pp_trial_get_thread_id (trial, 0).node)
    n++;
  return n < n_threads && n_threads % n == 0 ? n : 1;
}

guint
pp_chart_get_thread_stride (const PpTrial *trial, double least)
{
  guint stride = count_threads_per_rank (trial);
  while (stride % 2 == 0 && stride >= 2 * least)
    stride /= 2;
  while (stride < least && stride < G_MAXINT)
    stride *= 2;
  return least > 1 ? stride : 1;
}

static char *
dup_axis_label (const PpTrial *trial, guint thread, PpThreadOrder order)
{
  const char *host = order == PP_ORDER_HOST ? pp_trial_get_host (trial, thread) : NULL;
  return host != NULL ? g_strdup (host) : pp_trial_dup_thread_label (trial, thread);
}

void
pp_chart_add_thread_axis (PpScene *scene, cairo_rectangle_t plot, const PpTrial *trial, const guint *threads,
                          PpThreadOrder order)
{
  const PpTheme *theme = scene->theme;
  guint n = pp_trial_get_n_threads (trial);
  double line = theme->line_height, pitch = plot.width / n, bottom = plot.y + plot.height;
  g_autofree char *last = dup_axis_label (trial, threads[n - 1], order);
  guint stride = pp_chart_get_thread_stride (trial, (pp_scene_measure (scene, last, 0) + 0.7 * line) / pitch);

  for (guint64 i = 0; i < n; i += stride)
    {
      g_autofree char *label = dup_axis_label (trial, threads[i], order);
      double middle = round (plot.x + (i + 0.5) * pitch);
      double width = MIN (pp_scene_measure (scene, label, 0), stride * pitch);
      if (middle + width / 2 > scene->width || middle < width / 2)
        continue;
      pp_scene_add_box (scene, (cairo_rectangle_t){ middle, bottom, 1, 3 }, theme->dim_text);
      pp_scene_add_text (scene, (cairo_rectangle_t){ middle - width / 2, bottom + 3, width, line - 1 }, label,
                         theme->dim_text, PP_MARK_CENTER)
          ->thread
          = threads[i];
    }
}
