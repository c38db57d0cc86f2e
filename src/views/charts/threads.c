/* Two threads side by side, with their difference and ratio. */
#include "model/analysis/compare/diff.h"
#include "views/parts/selected.h"

#define USES (PP_USES_METRIC | PP_USES_VALUE | PP_USES_THREAD | PP_USES_LAYER | PP_USES_SORT | PP_USES_SEARCH)

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return pp_diff_new_of_threads (selection, error);
}

static void
get_row (gconstpointer data, const PpSelection *selection, const PpTheme *theme, guint index, PpBarRow *row)
{
  const PpDiff *self = data;
  const PpChange *change = &g_array_index (self->changes, PpChange, index);
  guint function = change->functions[pp_change_get_side (change)];
  PpUnit unit = pp_selection_get_unit (selection);
  row->function = function;
  row->label = pp_trial_dup_function_label (selection->trial, function);
  row->value = change->negligible ? NAN : change->values[PP_BEFORE];
  row->other_value = change->negligible ? NAN : change->values[PP_AFTER];
  row->color = pp_palette_get_series (theme, 0);
  row->other_color = pp_palette_get_series (theme, 1);
  row->flags = pp_palette_get_pattern (selection->trial, function);
  row->dim = change->negligible;
  row->selected = function == selection->function;
  row->columns[0] = pp_unit_format_change (&unit, change->change, selection->time_unit);
  row->columns[1] = pp_format_ratio (pp_get_ratio (change->values[PP_BEFORE], change->values[PP_AFTER]));
  row->columns[2] = pp_chart_format_value (selection, change->values[PP_BEFORE]);
  row->columns[3] = pp_chart_format_value (selection, change->values[PP_AFTER]);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpDiff *self = data;
  const char *first = self->sides->labels[PP_BEFORE], *second = self->sides->labels[PP_AFTER];
  g_autofree char *subject = g_strdup_printf (_ ("%s against %s"), second, first);
  cairo_rectangle_t area = pp_chart_begin_measure (scene, selection, USES & ~PP_USES_THREAD, subject);
  PpLegendItem legend[] = {
    { first, pp_palette_get_series (scene->theme, 0), 0, PP_NONE },
    { second, pp_palette_get_series (scene->theme, 1), 0, PP_NONE },
  };
  pp_chart_add_legend (scene, &area, legend, G_N_ELEMENTS (legend));

  PpBars bars = {
    .n_rows = self->changes->len,
    .get_row = get_row,
    .data = self,
    .selection = selection,
    .label_title = _ ("Routine"),
    .column_titles = { _ ("Difference"), _ ("Ratio"), first, second },
    .axis = pp_chart_get_measure_axis (selection, self->min, self->max),
  };
  bars.axis.unit = pp_selection_get_unit (selection);
  pp_chart_add_bars (scene, area, viewport, &bars);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const PpDiff *self = data;
  g_autofree char *name = pp_trial_dup_function_name (selection->trial, mark->function);
  GString *text = pp_tooltip_new (name);
  pp_tooltip_add_function (text, selection, self->sides->selections[PP_BEFORE]->thread, mark->function);
  g_string_append_c (text, '\n');
  pp_tooltip_add_function (text, selection, self->sides->selections[PP_AFTER]->thread, mark->function);
  return g_string_free (text, FALSE);
}

static const char *const order_choices[] = { "difference", N_ ("Difference"), "value", N_ ("Value"), NULL };

static const PpViewOption options[] = {
  { "compare-by", N_ ("Largest First by"), PP_OPTION_CHOICE, "difference", order_choices },
  { NULL },
};

const PpView pp_view_threads = {
  .name = "threads",
  .title = N_ ("Thread Comparison"),
  .uses = USES,
  .options = options,
  .tabulate = pp_diff_tabulate_threads,
  .prepare = prepare,
  .free = (GDestroyNotify)pp_diff_free,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
  .describe = describe,
};
