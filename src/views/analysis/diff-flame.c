/* The differential flame graph: the frames of one side, coloured by how their inclusive values changed. */
#include "model/analysis/compare/runs.h"
#include "views/analysis/diff-parts.h"
#include "views/calls/call-parts.h"
#include "views/calls/flame-layout.h"

typedef struct
{
  PpDiffTree *diff;
  PpFlame *flame;
  PpMeasure weight;
  int weight_thread;
  PpUnit unit;
  guint focus;
  double largest_change; /* the end of the colour scale, either way */
} DiffFlame;

typedef struct
{
  const DiffFlame *self;
  const PpSelection *selection;
  const PpTheme *theme;
} Look;

static const PpSelection *
get_shown (const DiffFlame *self)
{
  return self->diff->sides->selections[self->diff->side];
}

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  PpDiffTree *diff = pp_diff_tree_new (selection, error);
  if (diff == NULL)
    return NULL;

  guint n;
  const PpCallNode *nodes = pp_call_tree_get_nodes (diff->tree, &n);
  DiffFlame *self = g_new0 (DiffFlame, 1);
  self->diff = diff;
  self->flame = pp_flame_new (nodes, n, diff->values[diff->side]);
  self->weight = pp_call_tree_get_weight (diff->tree, &self->weight_thread);
  self->unit = pp_trial_get_unit (get_shown (self)->trial, self->weight);
  self->focus = pp_flame_find_focus (self->flame, selection);
  for (guint i = 0; i < n; i++)
    self->largest_change = fmax (self->largest_change, fabs (pp_diff_tree_get_change (diff, i)));
  return self;
}

static void
diff_flame_free (gpointer data)
{
  DiffFlame *self = data;
  pp_flame_free (self->flame);
  pp_diff_tree_free (self->diff);
  g_free (self);
}

static void
get_frame (gconstpointer data, guint node, PpFrame *frame)
{
  const Look *look = data;
  const PpDiffTree *diff = look->self->diff;
  const PpTrial *trial = get_shown (look->self)->trial;
  const PpCallNode *at = &look->self->flame->nodes[node];
  double change = pp_diff_tree_get_change (diff, node);
  g_autofree char *amount = pp_unit_format_change (&look->self->unit, change, look->selection->time_unit);
  frame->label = g_strdup (pp_calls_get_label (trial, at->function));
  frame->value = g_strconcat (at->flags & PP_NODE_ESTIMATED ? "~" : "", amount, NULL);
  frame->color
      = pp_palette_get_diverging (look->theme, change != 0 ? 0.5 + change / look->self->largest_change / 2 : 0.5);
  frame->flags = pp_palette_get_pattern (trial, at->function);
  frame->selected
      = look->selection->function != PP_NONE
        && pp_calls_is_selected (look->selection, pp_selection_find_namesake (look->selection, trial, at->function));
}

/* The frames' functions are those of one side, and the window selects those of its own trial. */
static void
translate_marks (const DiffFlame *self, const PpSelection *selection, PpScene *scene)
{
  for (guint i = 0; i < scene->marks->len; i++)
    {
      PpMark *mark = &g_array_index (scene->marks, PpMark, i);
      mark->function = pp_selection_find_namesake (selection, get_shown (self)->trial, mark->function);
    }
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const DiffFlame *self = data;
  const PpSides *sides = self->diff->sides;
  g_autofree char *measure = pp_trial_dup_measure_label (get_shown (self)->trial, self->weight);
  g_autofree char *title = g_strdup_printf (_ ("Differential flame graph: %s"), measure);
  g_autofree char *subtitle = pp_sides_describe (sides);
  cairo_rectangle_t area = pp_chart_begin_with (scene, title, subtitle);
  if (!(self->flame->total > 0))
    {
      pp_scene_add_text (scene, area, _ ("Nothing was measured on this thread."), scene->theme->dim_text,
                         PP_MARK_CENTER);
      return;
    }

  g_autofree char *unseen = pp_unit_format (&self->unit, self->diff->unseen, selection->time_unit);
  if (self->diff->unseen > 0)
    pp_chart_add_note (scene, &area, _ ("Calls that only “%s” has are not drawn. They take %s."),
                       sides->labels[!self->diff->side], unseen);
  pp_calls_note_stand_in (scene, &area, get_shown (self), self->weight, self->weight_thread);
  PpAxis scale
      = { -self->largest_change, self->largest_change, self->unit, selection->time_unit, _ ("Change"), .exact = TRUE };
  if (self->largest_change > 0)
    pp_chart_add_scale (scene, &area, &scale, pp_palette_get_diverging, NULL);

  g_autofree char *widths = g_strdup_printf (_ ("%s in %s"), measure, sides->labels[self->diff->side]);
  PpAxis axis = { .unit = self->unit, .time_unit = selection->time_unit, .title = widths };
  pp_flame_add (self->flame, scene, area, viewport, self->focus, axis, get_frame,
                &(Look){ self, selection, scene->theme });
  translate_marks (self, selection, scene);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const DiffFlame *self = data;
  const PpDiffTree *diff = self->diff;
  if (mark->item < 0)
    return NULL;
  guint node = mark->item;
  const double values[] = { diff->values[PP_BEFORE][node], diff->values[PP_AFTER][node] };
  return pp_sides_describe_change (diff->sides, diff->side, self->flame->nodes[node].function, values,
                                   pp_diff_tree_get_change (diff, node), &self->unit, selection->time_unit);
}

static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  const DiffFlame *self = data;
  return pp_flame_click (self->flame, click, selection);
}

static const char *const frame_choices[] = { "after", N_ ("After"), "before", N_ ("Before"), NULL };

static const PpViewOption options[] = {
  PP_OPTIONS_SIDES,
  { "frames", N_ ("Frames of"), PP_OPTION_CHOICE, "after", frame_choices, .changed = pp_flame_forget_focus },
  { NULL },
};

const PpView pp_view_diff_flame = {
  .name = "diff_flame",
  .title = N_ ("Differential Flame Graph"),
  .uses = PP_USES_METRIC | PP_USES_THREAD | PP_USES_LAYER | PP_USES_RUNS,
  .options = options,
  .tabulate = pp_diff_tree_tabulate,
  .prepare = prepare,
  .free = diff_flame_free,
  .navigation = PP_NAVIGATE_ZOOM_X,
  .max_zoom = PP_FLAME_MAX_ZOOM,
  .layout = layout,
  .describe = describe,
  .click = click,
};
