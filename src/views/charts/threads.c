/* Two threads side by side, with their difference and ratio. */
#include "model/threads/comparison.h"
#include "views/parts/selected.h"

#define USES (PP_USES_METRIC | PP_USES_VALUE | PP_USES_THREAD | PP_USES_LAYER | PP_USES_SORT | PP_USES_SEARCH)

typedef struct
{
  const PpComparison *comparison;
  const PpSelection *selection;
  const PpTheme *theme;
} Source;

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return pp_comparison_new (selection, error);
}

static void
get_row (gconstpointer data, guint index, PpBarRow *row)
{
  const Source *source = data;
  const PpSelection *selection = source->selection;
  const PpCompared *compared = &g_array_index (source->comparison->rows, PpCompared, index);
  g_autofree char *difference = pp_chart_format_value (selection, compared->difference);
  row->function = compared->function;
  row->label = pp_trial_dup_function_label (selection->trial, compared->function);
  row->value = compared->negligible ? NAN : compared->first;
  row->other_value = compared->negligible ? NAN : compared->second;
  row->color = pp_palette_get_series (source->theme, 0);
  row->other_color = pp_palette_get_series (source->theme, 1);
  row->flags = pp_palette_get_pattern (selection->trial, compared->function);
  row->dim = compared->negligible;
  row->selected = compared->function == selection->function;
  row->columns[0] = g_strconcat (compared->difference > 0 ? "+" : "", difference, NULL);
  row->columns[1] = pp_chart_format_ratio (compared->ratio);
  row->columns[2] = pp_chart_format_value (selection, compared->first);
  row->columns[3] = pp_chart_format_value (selection, compared->second);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpComparison *self = data;
  g_autofree char *first = pp_trial_dup_thread_label (selection->trial, self->first);
  g_autofree char *second = pp_trial_dup_thread_label (selection->trial, self->second);
  g_autofree char *subject = g_strdup_printf (_ ("%s against %s"), second, first);
  cairo_rectangle_t area = pp_chart_begin_measure (scene, selection, USES & ~PP_USES_THREAD, subject);
  PpLegendItem legend[] = {
    { first, pp_palette_get_series (scene->theme, 0), 0, PP_NONE },
    { second, pp_palette_get_series (scene->theme, 1), 0, PP_NONE },
  };
  pp_chart_add_legend (scene, &area, legend, G_N_ELEMENTS (legend));

  PpBars bars = {
    .n_rows = self->rows->len,
    .get_row = get_row,
    .data = &(Source){ self, selection, scene->theme },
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
  const PpComparison *self = data;
  g_autofree char *first = pp_view_describe_function (selection, self->first, mark->function);
  g_autofree char *second = pp_view_describe_function (selection, self->second, mark->function);
  return g_strconcat (first, "\n", strchr (second, '\n'), NULL);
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
  .tabulate = pp_comparison_tabulate,
  .prepare = prepare,
  .free = (GDestroyNotify)pp_comparison_free,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
  .describe = describe,
};
