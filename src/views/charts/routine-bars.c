#include "views/charts/routine-bars.h"

enum
{
  COLUMN_VALUE,
  COLUMN_WEIGHT, /* its share; for a rate, the time that it was measured over */
  COLUMN_IMBALANCE,
};

static double
get_shown (const PpSelection *selection, const PpRanked *row)
{
  return pp_selection_shows_percent (selection)
             ? pp_trial_get_percent (selection->trial, selection->thread, row->index, selection->measure)
             : row->value;
}

static char *
dup_weight (const PpSelection *selection, guint function)
{
  PpMeasure time;
  if (!pp_selection_get_weight (selection, &time))
    return pp_chart_format_percent (selection, selection->thread, function);
  int thread = selection->thread >= 0 ? selection->thread : PP_THREAD_MEAN;
  return pp_unit_format (&pp_unit_time, pp_trial_get_value (selection->trial, thread, function, time),
                         selection->time_unit);
}

void
pp_routine_bars_measure (PpRoutineBars *self, const PpSelection *selection)
{
  self->min = self->max = 0;
  for (self->n_weighty = 0; self->n_weighty < self->n_rows && !self->rows[self->n_weighty].negligible;
       self->n_weighty++)
    {
      double value = get_shown (selection, &self->rows[self->n_weighty]);
      self->min = fmin (self->min, value);
      self->max = fmax (self->max, value);
    }
  /* The trial computes these on first use, which must not fall to a layout. */
  pp_trial_get_stats (selection->trial, selection->measure);
  if (self->n_rows > 0)
    g_free (dup_weight (selection, self->rows[0].index));
}

static void
get_row (gconstpointer data, const PpSelection *selection, const PpTheme *theme, guint index, PpBarRow *row)
{
  const PpRoutineBars *self = data;
  const PpTrial *trial = selection->trial;
  if (index == self->n_weighty)
    {
      row->heading = TRUE;
      /* xgettext:no-c-format */
      row->label = g_strdup (_ ("Measured too briefly to compare (under 0.1 % of the time)"));
      return;
    }

  index -= index > self->n_weighty;
  const PpRanked *ranked = &self->rows[index];
  double imbalance = pp_trial_get_imbalance (trial, ranked->index, selection->measure);
  row->function = ranked->index;
  row->label = pp_trial_dup_function_label (trial, ranked->index);
  row->value = ranked->negligible ? NAN : get_shown (selection, ranked);
  row->color = self->colors != NULL ? self->colors[index] : pp_palette_get_function (theme, trial, ranked->index);
  row->flags = pp_palette_get_pattern (trial, ranked->index);
  row->dim = ranked->negligible;
  row->selected = ranked->index == selection->function;
  row->columns[COLUMN_VALUE] = pp_chart_format_value (selection, ranked->value);
  row->columns[COLUMN_WEIGHT] = dup_weight (selection, ranked->index);
  row->columns[COLUMN_IMBALANCE] = pp_format_ratio (imbalance);
}

void
pp_routine_bars_add (const PpRoutineBars *self, const PpSelection *selection, const PpViewport *viewport,
                     PpScene *scene, cairo_rectangle_t area)
{
  PpBars bars = {
    .n_rows = self->n_rows + (self->n_weighty < self->n_rows),
    .get_row = get_row,
    .data = self,
    .selection = selection,
    .label_title = _ ("Routine"),
    .column_titles[COLUMN_VALUE] = _ ("Value"),
    .axis = pp_chart_get_measure_axis (selection, self->min, self->max),
  };
  PpMeasure time;
  if (pp_selection_get_weight (selection, &time))
    bars.column_titles[COLUMN_WEIGHT] = selection->thread >= 0 ? _ ("Time") : _ ("Mean Time");
  else if (pp_selection_has_percent (selection))
    bars.column_titles[COLUMN_WEIGHT] = selection->thread == PP_THREAD_STDDEV ? _ ("Of Mean") : _ ("Share");
  if (pp_trial_get_population (selection->trial) > 1)
    bars.column_titles[COLUMN_IMBALANCE] = _ ("Max/Mean");
  pp_chart_add_bars (scene, area, viewport, &bars);
}

static char *
dup_total_label (const PpSelection *selection, const char *name, PpLayer layer)
{
  const PpMetric *metric = pp_trial_get_metric (selection->trial, selection->measure.metric);
  /* Minima, maxima and deviations come from different threads, and have no sum. */
  if (!metric->unit.additive || selection->thread < PP_THREAD_TOTAL)
    return g_strdup (name);
  double total = pp_trial_get_layer_total (selection->trial, selection->thread, layer, selection->measure.metric);
  g_autofree char *value = pp_unit_format (&metric->unit, total, selection->time_unit);
  double whole = pp_trial_get_whole (selection->trial, selection->thread, selection->measure.metric);
  g_autofree char *share = pp_unit_format (&pp_unit_percent, 100 * total / whole, PP_TIME_AUTO);
  return g_strdup_printf ("%s: %s (%s)", name, value, share);
}

void
pp_routine_bars_add_legend (const PpSelection *selection, PpScene *scene, cairo_rectangle_t *area)
{
  if (!(selection->layers & pp_trial_get_layers (selection->trial) & PP_LAYER_KERNEL))
    return;
  g_autofree char *user = dup_total_label (selection, _ ("User (plain bars)"), PP_LAYER_TIMERS);
  g_autofree char *kernel = dup_total_label (selection, _ ("Kernel"), PP_LAYER_KERNEL);
  PpLegendItem items[] = {
    { user, pp_palette_get_neutral (scene->theme), 0, PP_NONE },
    { kernel, pp_palette_get_kernel (scene->theme), PP_MARK_HATCHED, PP_NONE },
  };
  pp_chart_add_legend (scene, area, items, G_N_ELEMENTS (items));
}
