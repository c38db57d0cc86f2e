/* The flame graph: the call tree as frames, with the roots at the top. */
#include "model/calls/statistics.h"
#include "views/calls/call-parts.h"
#include "views/calls/flame-layout.h"
#include "views/parts/options.h"

#define MAX_LEGEND_GROUPS 8
/* Narrower frames have no say in the legend and the notes. */
#define VISIBLE_SHARE 0.002

typedef enum
{
  BY_FUNCTION,
  BY_GROUP,
  BY_IMBALANCE,
} Coloring;

typedef struct
{
  PpCallTree *tree;
  PpFlame *flame;
  gboolean inverted;
  PpMeasure weight;
  int weight_thread;
  PpNodeFlags flags;                     /* of the nodes that are wide enough to be seen unzoomed */
  double *inclusive, *exclusive, *calls; /* by node, as selected */
  guint focus;
  GArray *matches; /* guint: the outermost nodes that match the search */
  double matched;  /* their width */
  Coloring coloring;
  GArray *groups;       /* guint: those with a colour of their own, in order of appearance */
  const PpStats *stats; /* the trial's, of @weight */
  double max_imbalance;
} Flame;

typedef struct
{
  const Flame *self;
  const PpSelection *selection;
  const PpTheme *theme;
} Look;

static gboolean
is_inverted (const PpSelection *selection)
{
  return pp_selection_get_number (selection, "inverted", 0) != 0;
}

static PpTable *
tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  return is_inverted (selection) ? pp_statistics_tabulate_bottom_up (selection, cancellable, error)
                                 : pp_statistics_tabulate_top_down (selection, cancellable, error);
}

static void
find_matches (Flame *self, const PpSelection *selection)
{
  const PpFlame *flame = self->flame;
  self->matches = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < flame->n && pp_selection_is_searching (selection);)
    if (pp_calls_matches (selection, flame->nodes[i].function))
      {
        g_array_append_val (self->matches, i);
        self->matched += flame->widths[i];
        i = flame->nodes[i].end;
      }
    else
      i++;
}

static gboolean
is_in_sight (const Flame *self, guint node)
{
  const PpFlame *flame = self->flame;
  if (self->focus == PP_NONE)
    return flame->widths[node] >= VISIBLE_SHARE * flame->total;
  return node < flame->nodes[self->focus].end && flame->nodes[node].end > self->focus
         && flame->widths[node] >= VISIBLE_SHARE * flame->widths[self->focus];
}

/* A function's first group that says more than that it is a call path or a timer of the default kind. */
static guint
get_group (const PpTrial *trial, guint function)
{
  const guint *groups = pp_trial_get_function (trial, function)->groups;
  const char *const plain[] = { "TAU_CALLPATH", "TAU_DEFAULT", NULL };
  for (const guint *group = groups; *group != PP_NONE; group++)
    if (!g_strv_contains (plain, pp_trial_get_group_name (trial, *group)))
      return *group;
  return groups[0];
}

static guint
find_group_color (const Flame *self, guint group)
{
  for (guint i = 0; i < self->groups->len; i++)
    if (g_array_index (self->groups, guint, i) == group)
      return i;
  return PP_NONE;
}

static double
get_imbalance (const Flame *self, guint node)
{
  guint row = self->flame->nodes[node].row;
  return row != PP_NONE ? pp_stats_get_imbalance (&self->stats[row]) : NAN;
}

static void
prepare_colors (Flame *self, const PpSelection *selection)
{
  const char *by = pp_selection_get_option (selection, "color", "function");
  self->coloring = g_str_equal (by, "group") ? BY_GROUP : g_str_equal (by, "imbalance") ? BY_IMBALANCE : BY_FUNCTION;
  self->groups = g_array_new (FALSE, FALSE, sizeof (guint));
  self->stats = pp_trial_get_stats (selection->trial, self->weight);
  self->max_imbalance = 1.5;
  for (guint i = 0; i < self->flame->n; i++)
    {
      const PpCallNode *node = &self->flame->nodes[i];
      if (!is_in_sight (self, i))
        continue;
      self->flags |= node->flags;
      self->max_imbalance = fmax (self->max_imbalance, fmin (get_imbalance (self, i), 4));
      guint group = get_group (selection->trial, node->function);
      if (group != PP_NONE && self->groups->len < MAX_LEGEND_GROUPS && find_group_color (self, group) == PP_NONE)
        g_array_append_val (self->groups, group);
    }
}

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  g_autoptr (PpCallTree) top_down = pp_call_tree_new (selection, error);
  if (top_down == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  Flame *self = g_new0 (Flame, 1);
  self->inverted = is_inverted (selection);
  self->tree = self->inverted ? pp_call_tree_new_inverted (top_down) : g_steal_pointer (&top_down);
  self->weight = pp_call_tree_get_weight (self->tree, &self->weight_thread);
  static const PpValue shown[] = { PP_VALUE_INCLUSIVE, PP_VALUE_EXCLUSIVE, PP_VALUE_CALLS };
  double *by_value[PP_N_VALUES] = { NULL };
  pp_call_tree_dup_several (self->tree, selection->measure.metric, shown, G_N_ELEMENTS (shown), by_value);
  self->inclusive = by_value[PP_VALUE_INCLUSIVE];
  self->exclusive = by_value[PP_VALUE_EXCLUSIVE];
  self->calls = by_value[PP_VALUE_CALLS];

  guint n;
  const PpCallNode *nodes = pp_call_tree_get_nodes (self->tree, &n);
  g_autofree double *weights = pp_call_tree_dup_weights (self->tree);
  self->flame = pp_flame_new (nodes, n, weights);
  self->focus = pp_flame_find_focus (self->flame, selection);
  find_matches (self, selection);
  prepare_colors (self, selection);
  return self;
}

static void
flame_free (gpointer data)
{
  Flame *self = data;
  pp_flame_free (self->flame);
  pp_call_tree_free (self->tree);
  g_free (self->inclusive);
  g_free (self->exclusive);
  g_free (self->calls);
  g_array_unref (self->matches);
  g_array_unref (self->groups);
  g_free (self);
}

/* Whole rows of full colour would shout down their labels. */
static PpColor
soften (const PpTheme *theme, PpColor color)
{
  return pp_color_mix (color, theme->background, theme->dark ? 0.4 : 0.42);
}

static PpColor
get_color (const Look *look, guint node)
{
  const Flame *self = look->self;
  const PpTheme *theme = look->theme;
  const PpTrial *trial = look->selection->trial;
  guint function = self->flame->nodes[node].function;
  guint group = self->coloring == BY_GROUP ? find_group_color (self, get_group (trial, function)) : PP_NONE;
  if (group != PP_NONE)
    return soften (theme, pp_palette_get_series (theme, group));
  if (self->coloring == BY_IMBALANCE && !isnan (get_imbalance (self, node)))
    return pp_palette_get_heat (theme, (get_imbalance (self, node) - 1) / (self->max_imbalance - 1));
  if (self->coloring == BY_FUNCTION && pp_trial_get_function (trial, function)->routine->kind != PP_KIND_CONTEXT)
    return soften (theme, pp_palette_get_function (theme, trial, function));
  return soften (theme, pp_palette_get_neutral (theme));
}

static void
get_frame (gconstpointer data, guint node, PpFrame *frame)
{
  const Look *look = data;
  const Flame *self = look->self;
  const PpSelection *selection = look->selection;
  const PpCallNode *at = &self->flame->nodes[node];
  g_autofree char *value
      = pp_unit_format (&pp_trial_get_metric (selection->trial, selection->measure.metric)->unit,
                        (self->inverted ? self->exclusive : self->inclusive)[node], selection->time_unit);
  frame->label = g_strdup (pp_calls_get_label (selection->trial, at->function));
  frame->value = g_strconcat (at->flags & PP_NODE_ESTIMATED ? "~" : "", value, NULL);
  frame->color = get_color (look, node);
  frame->flags = pp_palette_get_pattern (selection->trial, at->function);
  frame->selected = pp_calls_is_selected (selection, at->function);
  if (pp_selection_is_searching (selection))
    frame->color = pp_calls_matches (selection, at->function) ? look->theme->accent : look->theme->grid;
}

static void
add_key (const Flame *self, const PpSelection *selection, PpScene *scene, cairo_rectangle_t *area)
{
  if (pp_selection_is_searching (selection))
    {
      g_autofree char *value = pp_unit_format (&pp_trial_get_metric (selection->trial, self->weight.metric)->unit,
                                               self->matched, selection->time_unit);
      g_autofree char *share
          = pp_unit_format (&pp_unit_percent, 100 * self->matched / self->flame->total, PP_TIME_AUTO);
      g_autofree char *label = g_strdup_printf (_ ("Matches: %s (%s)"), value, share);
      pp_chart_add_legend (scene, area, &(PpLegendItem){ label, scene->theme->accent, 0, PP_NONE }, 1);
    }
  else if (self->coloring == BY_IMBALANCE)
    {
      PpAxis axis = { 1, self->max_imbalance, pp_unit_plain, .title = _ ("Max/Mean over the threads") };
      pp_chart_add_scale (scene, area, &axis, pp_palette_get_heat, NULL);
    }
  else if (self->coloring == BY_GROUP)
    {
      PpLegendItem items[MAX_LEGEND_GROUPS];
      for (guint i = 0; i < self->groups->len; i++)
        items[i] = (PpLegendItem){ pp_trial_get_group_name (selection->trial, g_array_index (self->groups, guint, i)),
                                   soften (scene->theme, pp_palette_get_series (scene->theme, i)), 0, PP_NONE };
      pp_chart_add_legend (scene, area, items, self->groups->len);
    }
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const Flame *self = data;
  const char *metric = pp_trial_get_metric (selection->trial, selection->measure.metric)->name;
  g_autofree char *title
      = g_strdup_printf (self->inverted ? _ ("Inverted flame graph of %s") : _ ("Flame graph of %s"), metric);
  cairo_rectangle_t area = pp_chart_begin (scene, selection, PP_USES_THREAD | PP_USES_SEARCH, title);
  if (!(self->flame->total > 0))
    {
      pp_scene_add_text (scene, area, _ ("Nothing was measured on this thread."), scene->theme->dim_text,
                         PP_MARK_CENTER);
      return;
    }

  if (!viewport->export)
    pp_chart_add_note (scene, &area, "%s",
                       self->focus == PP_NONE ? _ ("Double-click a frame to give it the whole width.")
                                              : _ ("Click the background to see all frames again."));
  if (self->flags & PP_NODE_ESTIMATED)
    pp_chart_add_note (scene, &area, "%s", _ ("~ marks estimates, joined from call paths of limited depth."));
  pp_calls_note_stand_in (scene, &area, selection, self->weight, self->weight_thread);
  add_key (self, selection, scene, &area);

  g_autofree char *measure = pp_trial_dup_measure_label (selection->trial, self->weight);
  PpAxis axis = { .unit = pp_trial_get_unit (selection->trial, self->weight),
                  .time_unit = selection->time_unit,
                  .title = measure };
  Look look = { self, selection, scene->theme };
  pp_flame_add (self->flame, scene, area, viewport, self->focus, axis, get_frame, &look);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const Flame *self = data;
  if (mark->item < 0)
    return NULL;

  guint node = mark->item, metric = selection->measure.metric;
  const PpCallNode *at = &self->flame->nodes[node];
  GString *text = pp_tooltip_new (pp_trial_get_function (selection->trial, at->function)->routine->name);
  gboolean as_drawn = metric == self->weight.metric && selection->thread == self->weight_thread;
  double to_percent = as_drawn ? 100 / self->flame->total : NAN;
  if (self->inverted && at->depth > 0)
    {
      guint root = node;
      while (self->flame->nodes[root].parent != PP_NONE)
        root = self->flame->nodes[root].parent;
      pp_tooltip_add_line (text, _ ("%s when called from here:"),
                           pp_calls_get_label (selection->trial, self->flame->nodes[root].function));
    }
  pp_tooltip_add_measure (text, selection, (PpMeasure){ metric, PP_VALUE_INCLUSIVE }, self->inclusive[node],
                          to_percent * self->inclusive[node]);
  pp_tooltip_add_measure (text, selection, (PpMeasure){ metric, PP_VALUE_EXCLUSIVE }, self->exclusive[node],
                          to_percent * self->exclusive[node]);
  pp_tooltip_add_measure (text, selection, (PpMeasure){ metric, PP_VALUE_CALLS }, self->calls[node], NAN);
  if (!isnan (get_imbalance (self, node)) && pp_trial_get_population (selection->trial) > 1)
    pp_tooltip_add_value (text, _ ("Max/Mean"), &pp_unit_ratio, get_imbalance (self, node), PP_TIME_AUTO);
  if (at->flags & PP_NODE_ESTIMATED)
    pp_tooltip_add_line (text, "%s", _ ("Estimated from call paths of limited depth."));
  if (at->flags & PP_NODE_FOLDED)
    pp_tooltip_add_line (text, "%s", _ ("What it calls is counted further up."));
  return g_string_free (text, FALSE);
}

static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  const Flame *self = data;
  return pp_flame_click (self->flame, click, selection);
}

static gboolean
find_next (gconstpointer data, const PpSelection *selection, const PpScene *scene, PpViewport *viewport)
{
  const Flame *self = data;
  return pp_flame_show_next (self->flame, scene, self->focus, self->matches, viewport);
}

static const char *const colorings[]
    = { "function", N_ ("By Function"), "group", N_ ("By Group"), "imbalance", N_ ("By Imbalance"), NULL };

static const PpViewOption options[] = {
  { .key = "inverted",
    .label = N_ ("Inverted"),
    .type = PP_OPTION_TOGGLE,
    .fallback = "0",
    .changed = pp_flame_forget_focus },
  { .key = "color", .label = N_ ("Color"), .type = PP_OPTION_CHOICE, .fallback = "function", .choices = colorings },
  PP_OPTION_ROLL_UP,
  { NULL },
};

const PpView pp_view_flame = {
  .name = "flame",
  .title = N_ ("Flame Graph"),
  .uses = PP_USES_METRIC | PP_USES_THREAD | PP_USES_LAYER | PP_USES_SEARCH,
  .options = options,
  .tabulate = tabulate,
  .prepare = prepare,
  .free = flame_free,
  .navigation = PP_NAVIGATE_ZOOM_X,
  .max_zoom = PP_FLAME_MAX_ZOOM,
  .layout = layout,
  .describe = describe,
  .click = click,
  .find_next = find_next,
};
