/* Two runs side by side, largest change first. */
#include "model/analysis/compare/runs.h"
#include "views/analysis/diff-parts.h"

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return pp_diff_new (selection, error);
}

static PpColor
get_color (const PpTheme *theme, guint side)
{
  return side == PP_BEFORE ? pp_palette_get_neutral (theme) : pp_palette_get_series (theme, 0);
}

static void
get_row (gconstpointer data, const PpSelection *selection, const PpTheme *theme, guint index, PpBarRow *row)
{
  const PpDiff *self = data;
  const PpChange *change = &g_array_index (self->changes, PpChange, index);
  guint side = pp_change_get_side (change);
  const PpTrial *trial = self->sides->selections[side]->trial;
  PpUnit unit = pp_selection_get_unit (self->sides->selections[side]);
  PpTimeUnit time_unit = selection->time_unit;

  row->item = index;
  row->function = pp_selection_find_namesake (selection, trial, change->functions[side]);
  row->selected = row->function != PP_NONE && row->function == selection->function;
  row->label = pp_trial_dup_function_label (trial, change->functions[side]);
  row->flags = pp_palette_get_pattern (trial, change->functions[side]);
  row->dim = change->negligible;
  row->value = change->negligible ? NAN : change->values[PP_BEFORE];
  row->color = get_color (theme, PP_BEFORE);
  row->other_value = change->negligible ? NAN : change->values[PP_AFTER];
  row->other_color = get_color (theme, PP_AFTER);
  row->columns[0] = pp_unit_format (&unit, change->values[PP_BEFORE], time_unit);
  row->columns[1] = pp_unit_format (&unit, change->values[PP_AFTER], time_unit);
  row->columns[2] = pp_unit_format_change (&unit, change->change, time_unit);
  row->columns[3] = change->functions[PP_BEFORE] == PP_NONE ? g_strdup (_ ("new"))
                    : side == PP_BEFORE
                        ? g_strdup (_ ("gone"))
                        : pp_format_ratio (pp_get_ratio (change->values[PP_BEFORE], change->values[PP_AFTER]));
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpDiff *self = data;
  const PpSelection *after = self->sides->selections[PP_AFTER];
  g_autofree char *measure = pp_trial_dup_measure_label (after->trial, after->measure);
  g_autofree char *title = g_strdup_printf (_ ("Comparison: %s"), measure);
  g_autofree char *subtitle = pp_sides_describe (self->sides);
  cairo_rectangle_t area = pp_chart_begin_with (scene, title, subtitle);

  g_autofree char *totals = pp_diff_describe_totals (self, selection->time_unit);
  if (totals != NULL)
    pp_scene_add_text (scene, pp_box_cut_top (&area, scene->theme->line_height), totals, scene->theme->text, 0);
  pp_box_cut_top (&area, round (scene->theme->line_height / 3));
  g_autofree char *first = g_strdup_printf (_ ("Before: %s"), self->sides->labels[PP_BEFORE]);
  g_autofree char *second = g_strdup_printf (_ ("After: %s"), self->sides->labels[PP_AFTER]);
  PpLegendItem legend[] = {
    { first, get_color (scene->theme, PP_BEFORE), 0, PP_NONE },
    { second, get_color (scene->theme, PP_AFTER), 0, PP_NONE },
  };
  pp_chart_add_legend (scene, &area, legend, G_N_ELEMENTS (legend));

  PpBars bars = {
    .n_rows = self->changes->len,
    .get_row = get_row,
    .data = self,
    .selection = selection,
    .label_title = _ ("Routine"),
    .column_titles = { _ ("Before"), _ ("After"), _ ("Change"), _ ("Ratio") },
    .axis = { self->min, self->max, pp_selection_get_unit (after), selection->time_unit,
              pp_value_get_label (after->measure.value) },
  };
  pp_chart_add_bars (scene, area, viewport, &bars);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const PpDiff *self = data;
  const PpChange *change = &g_array_index (self->changes, PpChange, mark->item);
  guint side = pp_change_get_side (change);
  PpUnit unit = pp_selection_get_unit (self->sides->selections[side]);
  return pp_sides_describe_change (self->sides, side, change->functions[side], change->values, change->change, &unit,
                                   selection->time_unit);
}

static const PpViewOption options[] = { PP_OPTIONS_SIDES, { NULL } };

const PpView pp_view_diff = {
  .name = "diff",
  .title = N_ ("Run Comparison"),
  .uses = PP_USES_METRIC | PP_USES_VALUE | PP_USES_THREAD | PP_USES_LAYER | PP_USES_SEARCH | PP_USES_RUNS,
  .options = options,
  .tabulate = pp_diff_tabulate,
  .prepare = prepare,
  .free = (GDestroyNotify)pp_diff_free,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
  .describe = describe,
};
