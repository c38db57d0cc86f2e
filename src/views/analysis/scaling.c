/* A series of runs: one view, whose option "chart" picks among PerfExplorer's charts. */
#include "model/analysis/compare/runs.h"
#include "model/threads/threads.h"
#include "views/analysis/scaling-charts.h"

typedef enum
{
  OF_RUNS,
  OF_ROUTINES,
  OF_GROUPS,
} Subject;

/* clang-format off */
#define CHARTS(X) \
  X ("speedup",            N_ ("Speedup"),                    OF_RUNS,     PP_SHOW_SPEEDUP,    lines)     \
  X ("efficiency",         N_ ("Efficiency"),                 OF_RUNS,     PP_SHOW_EFFICIENCY, lines)     \
  X ("time",               N_ ("Total Execution Time"),       OF_RUNS,     PP_SHOW_TIME,       lines)     \
  X ("routine-speedup",    N_ ("Speedup by Routine"),         OF_ROUTINES, PP_SHOW_SPEEDUP,    lines)     \
  X ("routine-efficiency", N_ ("Efficiency by Routine"),      OF_ROUTINES, PP_SHOW_EFFICIENCY, lines)     \
  X ("routine-time",       N_ ("Time by Routine"),            OF_ROUTINES, PP_SHOW_TIME,       lines)     \
  X ("breakdown",          N_ ("Runtime Breakdown"),          OF_ROUTINES, PP_SHOW_SHARE,      breakdown) \
  /* xgettext:no-c-format */                                                                              \
  X ("groups",             N_ ("Group % of Total Runtime"),   OF_GROUPS,   PP_SHOW_SHARE,      lines)     \
  X ("loss",               N_ ("Lost Efficiency by Routine"), OF_ROUTINES, PP_SHOW_EFFICIENCY, losses)
/* clang-format on */

#define KIND(key, title, subject, quantity, layout) { key, title, subject, quantity, pp_scaling_add_##layout },
#define CHOICE(key, title, subject, quantity, layout) key, title,

typedef struct
{
  const char *key, *title;
  Subject subject;
  PpScalingQuantity quantity;
  PpScalingLayout *layout;
} Kind;

static const Kind *
get_kind (const PpSelection *selection)
{
  static const Kind kinds[] = { CHARTS (KIND) };
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_equal (kinds[i].key, pp_selection_get_option (selection, "chart", "")))
      return &kinds[i];
  return &kinds[0];
}

static const GArray *
get_parts (const PpScaling *scaling, const Kind *kind)
{
  return kind->subject == OF_ROUTINES ? scaling->routines : kind->subject == OF_GROUPS ? scaling->groups : NULL;
}

static PpTable *
tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  const Kind *kind = get_kind (selection);
  g_autoptr (PpScaling) scaling = pp_scaling_new (selection, error);
  if (scaling == NULL)
    return NULL;
  if (kind->subject == OF_RUNS)
    return pp_scaling_tabulate_points (scaling, selection);
  return kind->layout == pp_scaling_add_losses
             ? pp_scaling_tabulate_losses (scaling, selection)
             : pp_scaling_tabulate_parts (scaling, selection, get_parts (scaling, kind));
}

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  const Kind *kind = get_kind (selection);
  g_autoptr (PpScaling) scaling = pp_scaling_new (selection, error);
  if (scaling == NULL)
    return NULL;
  const GArray *parts = get_parts (scaling, kind);
  if (parts != NULL && parts->len == 0)
    {
      if (kind->subject == OF_GROUPS)
        pp_fail (error, PP_ERROR_NO_DATA, _ ("The routines of these runs are in no groups."));
      else
        pp_selection_fail_empty (selection, error);
      return NULL;
    }

  PpScalingChart *self = g_new (PpScalingChart, 1);
  *self = (PpScalingChart){ .parts = parts, .quantity = kind->quantity, .order = pp_scaling_dup_loss_order (scaling) };
  self->scaling = g_steal_pointer (&scaling);
  return self;
}

static void
chart_free (gpointer data)
{
  PpScalingChart *self = data;
  pp_scaling_free (self->scaling);
  g_free (self->order);
  g_free (self);
}

PpLegendItem
pp_scaling_get_key (const PpScalingChart *self, const PpSelection *selection, const PpTheme *theme, guint part)
{
  const PpScalingPart *parts = (const PpScalingPart *)self->parts->data;
  PpColor colors[PP_SCALING_MAX_PARTS];
  for (guint i = 0; i <= part; i++)
    {
      const PpTrial *trial = parts[i].trial;
      colors[i] = trial != NULL ? pp_palette_get_function (theme, trial, parts[i].function)
                                : pp_palette_get_named (theme, parts[i].label);
      if (trial == NULL || !pp_palette_is_assigned (trial, parts[i].function))
        colors[i] = pp_palette_find_free_hue (theme, colors[i], colors, i);
    }
  return (PpLegendItem){ parts[part].label, colors[part], 0,
                         pp_selection_find_namesake (selection, parts[part].trial, parts[part].function) };
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const PpScalingChart *self = data;
  const Kind *kind = get_kind (selection);
  g_autofree char *subtitle = pp_scaling_describe (self->scaling);
  kind->layout (self, selection, viewport, scene, pp_chart_begin_with (scene, _ (kind->title), subtitle));
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const PpScalingChart *self = data;
  const PpScaling *scaling = self->scaling;
  if (mark->item < 0)
    return NULL;
  guint index = (mark->item >> 31) - 1, p = mark->item & G_MAXINT;
  const PpScalingPart *part = index != PP_NONE ? &g_array_index (self->parts, PpScalingPart, index) : NULL;
  const PpScalingPoint *at = &scaling->points[p];
  double first = part != NULL ? part->values[0] : scaling->points[0].time,
         value = part != NULL ? part->values[p] : at->time;

  PpTimeUnit unit = selection->time_unit;
  GString *text = pp_tooltip_new (part != NULL ? part->label : _ ("Whole run"));
  pp_tooltip_add_value (text, pp_scaling_get_size_label (scaling), &pp_unit_plain, at->size, unit);
  pp_tooltip_add_value (text, scaling->metric, &scaling->unit, value, unit);
  pp_tooltip_add_value (text, _ ("Speedup"), &pp_unit_plain, pp_scaling_get_speedup (scaling, p, first, value), unit);
  pp_tooltip_add_value (text, _ ("Efficiency"), &pp_unit_percent,
                        100 * pp_scaling_get_efficiency (scaling, p, first, value), unit);
  if (part != NULL)
    pp_tooltip_add_value (text, _ ("Share of the run"), &pp_unit_percent, 100 * value / at->time, unit);
  else if (at->n_runs > 1)
    {
      pp_tooltip_add_value (text, _ ("Runs"), &pp_unit_plain, at->n_runs, unit);
      pp_tooltip_add_value (text, _ ("Min"), &scaling->unit, at->min, unit);
      pp_tooltip_add_value (text, _ ("Max"), &scaling->unit, at->max, unit);
    }
  return g_string_free (text, FALSE);
}

static char **
list_sizes (const PpSelection *selection)
{
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();
  g_auto (GStrv) keys = pp_scaling_list_keys (selection);
  g_strv_builder_add_many (choices, "", _ ("Threads"), NULL);
  for (char **key = keys; *key != NULL; key++)
    {
      g_strv_builder_add_many (choices, *key, *key, NULL);
    }
  return g_strv_builder_end (choices);
}

static gboolean
has_lines (const PpSelection *selection)
{
  return get_kind (selection)->layout == pp_scaling_add_lines;
}

static const char *const chart_choices[] = { CHARTS (CHOICE) NULL };
static const char *const scaling_choices[] = { "strong", N_ ("Strong"), "weak", N_ ("Weak"), NULL };

static const PpViewOption options[] = {
  { "chart", N_ ("Chart"), PP_OPTION_CHOICE, "speedup", chart_choices },
  { "scaling", N_ ("Scaling"), PP_OPTION_CHOICE, "strong", scaling_choices },
  { "against", N_ ("Against"), PP_OPTION_CHOICE, "", .list_choices = list_sizes },
  { "log", N_ ("Log Scale"), PP_OPTION_TOGGLE, "1", .applies = has_lines },
  { NULL },
};

const PpView pp_view_scaling = {
  .name = "scaling",
  .title = N_ ("Scaling"),
  .uses = PP_USES_METRIC | PP_USES_LAYER | PP_USES_SEARCH | PP_USES_RUNS,
  .options = options,
  .tabulate = tabulate,
  .prepare = prepare,
  .free = chart_free,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
  .describe = describe,
};
