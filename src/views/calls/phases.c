/* The phases as bars, or one function over the phases. A double click enters a phase. */
#include "model/calls/phases.h"
#include "views/calls/call-parts.h"
#include "views/parts/parts.h"

typedef struct
{
  PpTable *table;
  guint subject;     /* of the table's trial, or PP_NONE */
  gboolean is_whole; /* the table's functions are the selection's */
  PpMeasure measure;
  guint phase, calls, value, percent; /* columns */
  guint *order;
  double min, max;
} Phases;

static gpointer
prepare (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  PpTable *table = pp_phases_tabulate (selection, cancellable, error);
  if (table == NULL)
    return NULL;

  Phases *self = g_new0 (Phases, 1);
  self->table = table;
  self->subject = pp_phases_get_subject (selection);
  self->is_whole = pp_table_get_trial (table) == selection->trial;
  self->measure = (PpMeasure){ selection->measure.metric, PP_VALUE_INCLUSIVE };
  self->phase = pp_table_find_column (table, "phase");
  self->calls = pp_table_find_column (table, "calls");
  self->value = pp_table_find_column (table, "inclusive");
  self->percent = pp_table_find_column (table, "percent");
  if (pp_selection_get_number (selection, "largest-first", 0) != 0)
    self->order = pp_table_dup_order (table, self->value, TRUE);
  for (guint i = 0; i < pp_table_get_n_rows (table); i++)
    {
      self->min = fmin (self->min, pp_table_get_number (table, i, self->value));
      self->max = fmax (self->max, pp_table_get_number (table, i, self->value));
    }
  return self;
}

static void
phases_free (gpointer data)
{
  Phases *self = data;
  pp_table_unref (self->table);
  g_free (self->order);
  g_free (self);
}

static void
get_row (gconstpointer data, const PpSelection *selection, const PpTheme *theme, guint index, PpBarRow *row)
{
  const Phases *self = data;
  const PpTrial *trial = pp_table_get_trial (self->table);
  guint at = self->order != NULL ? self->order[index] : index;
  guint phase = pp_table_get_number (self->table, at, self->phase);
  const guint columns[] = { self->value, self->percent, self->calls };
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    row->columns[i] = pp_table_dup_readable (self->table, at, columns[i], selection->time_unit);
  row->label = g_strdup (pp_calls_get_label (trial, phase));
  row->value = pp_table_get_number (self->table, at, self->value);
  row->color = self->subject != PP_NONE ? pp_palette_get_function (theme, trial, self->subject)
                                        : pp_palette_get_series (theme, 0);
  row->item = at;
  row->function = self->is_whole ? phase : PP_NONE;
  row->selected = self->is_whole && pp_calls_is_selected (selection, phase);
}

static void
layout (gconstpointer data, const PpSelection *selection, const PpViewport *viewport, PpScene *scene)
{
  const Phases *self = data;
  cairo_rectangle_t area = pp_chart_begin (scene, selection, PP_USES_THREAD, pp_table_get_title (self->table));
  if (!viewport->export)
    pp_chart_add_note (
        scene, &area, "%s",
        self->subject == PP_NONE
            ? _ ("Double-click a phase to enter it. Select a function to see it over the phases.")
            : _ ("Double-click a phase to enter it. Click the background to see the phases themselves."));

  g_autofree char *measure = pp_trial_dup_measure_label (selection->trial, self->measure);
  PpBars bars = {
    .n_rows = pp_table_get_n_rows (self->table),
    .get_row = get_row,
    .data = self,
    .selection = selection,
    .label_title = _ ("Phase"),
    .column_titles = { pp_value_get_label (self->measure.value),
                       pp_table_get_column (self->table, self->percent)->title, _ ("Calls") },
    .axis
    = { self->min, self->max, pp_trial_get_unit (selection->trial, self->measure), selection->time_unit, measure },
  };
  pp_chart_add_bars (scene, area, viewport, &bars);
}

static char *
describe (gconstpointer data, const PpSelection *selection, const PpMark *mark, PpPoint point)
{
  const Phases *self = data;
  g_autofree char *name = pp_table_dup_exact (self->table, mark->item, self->phase);
  GString *text = pp_tooltip_new (name);
  for (guint column = self->phase + 1; column < pp_table_get_n_columns (self->table); column++)
    {
      g_autofree char *cell = pp_table_dup_readable (self->table, mark->item, column, selection->time_unit);
      pp_tooltip_add_line (text, "%s: %s", pp_table_get_column (self->table, column)->title, cell);
    }
  return g_string_free (text, FALSE);
}

static gboolean
click (gconstpointer data, const PpClick *click, PpSelection *selection, const char **view)
{
  const Phases *self = data;
  if (click->mark == NULL)
    {
      selection->function = PP_NONE;
      return TRUE;
    }
  /* Selecting the phase would change the rows under a double click in progress. */
  if (!click->drill)
    return self->subject != PP_NONE;

  if (!self->is_whole)
    pp_selection_set_scope (selection, NULL, NULL);
  if (pp_phase_enter (selection, pp_table_get_number (self->table, click->mark->item, self->phase), NULL))
    *view = "routines";
  return TRUE;
}

static const PpViewOption options[] = {
  { .key = "largest-first", .label = N_ ("Largest First"), .type = PP_OPTION_TOGGLE, .fallback = "0" },
  { NULL },
};

const PpView pp_view_phases = {
  .name = "phases",
  .title = N_ ("Phases"),
  .uses = PP_USES_METRIC | PP_USES_THREAD | PP_USES_FUNCTION,
  .options = options,
  .tabulate = pp_phases_tabulate,
  .prepare = prepare,
  .free = phases_free,
  .navigation = PP_NAVIGATE_SCROLL,
  .layout = layout,
  .describe = describe,
  .click = click,
};
