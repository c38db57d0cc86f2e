/* A series as tables. Scripts get an efficiency as a fraction, and people as a percentage. */

#include "model/analysis/scaling/scaling.h"

#include "model/analysis/compare/runs.h"

static PpTable *
table_new (const PpScaling *self, const PpSelection *selection)
{
  g_autofree char *title = pp_scaling_describe (self);
  return pp_table_new (selection->trial, title);
}

static guint
add_number (PpTable *table, const char *key, const char *title, const PpUnit *unit, PpTableFlags flags)
{
  return pp_table_add_column (table, key, title, PP_CELL_NUMBER, unit, flags);
}

/* Each of these adds neighbouring columns and returns the first, which is what the function after it takes. */

static guint
add_size_columns (PpTable *table, const PpScaling *self)
{
  guint first = add_number (table, "threads", _ ("Threads"), &pp_unit_plain, 0);
  if (self->against != NULL)
    add_number (table, "size", self->against, &pp_unit_plain, 0);
  return first;
}

static void
set_size (PpTable *table, guint column, const PpScaling *self, guint point)
{
  pp_table_set_number (table, column, self->points[point].threads);
  if (self->against != NULL)
    pp_table_set_number (table, column + 1, self->points[point].size);
}

static guint
add_outcome_columns (PpTable *table, const PpScaling *self, const char *key, const char *title)
{
  guint first = add_number (table, key, title, &self->unit, 0);
  add_number (table, "speedup", _ ("Speedup"), &pp_unit_plain, 0);
  add_number (table, "efficiency", _ ("Efficiency"), &pp_unit_plain, PP_TABLE_SCRIPTS);
  add_number (table, "efficiency_percent", _ ("Efficiency"), &pp_unit_percent, PP_TABLE_PEOPLE);
  return first;
}

static void
set_outcome (PpTable *table, guint column, const PpScaling *self, guint point, double first, double value)
{
  double efficiency = pp_scaling_get_efficiency (self, point, first, value);
  pp_table_set_number (table, column, value);
  pp_table_set_number (table, column + 1, pp_scaling_get_speedup (self, point, first, value));
  pp_table_set_number (table, column + 2, efficiency);
  pp_table_set_number (table, column + 3, 100 * efficiency);
}

PpTable *
pp_scaling_tabulate_points (const PpScaling *self, const PpSelection *selection)
{
  PpTable *table = table_new (self, selection);
  PpTableFlags spread = self->n_points < self->runs->len ? 0 : PP_TABLE_SCRIPTS;
  guint size = add_size_columns (table, self);
  guint outcome = add_outcome_columns (table, self, "time", self->metric);
  guint runs = add_number (table, "runs", _ ("Runs"), &pp_unit_plain, spread);
  guint min = add_number (table, "min", _ ("Min"), &self->unit, spread);
  guint max = add_number (table, "max", _ ("Max"), &self->unit, spread);
  guint deviation = add_number (table, "stddev", _ ("Std. Dev."), &self->unit, spread);
  for (guint p = 0; p < self->n_points; p++)
    {
      const PpScalingPoint *point = &self->points[p];
      pp_table_add_row (table);
      set_size (table, size, self, p);
      set_outcome (table, outcome, self, p, self->points[0].time, point->time);
      pp_table_set_number (table, runs, point->n_runs);
      pp_table_set_number (table, min, point->min);
      pp_table_set_number (table, max, point->max);
      pp_table_set_number (table, deviation, point->deviation);
    }
  return table;
}

PpTable *
pp_scaling_tabulate_losses (const PpScaling *self, const PpSelection *selection)
{
  guint last = self->n_points - 1;
  g_autofree char *from = pp_format_number (self->points[0].size), *to = pp_format_number (self->points[last].size);
  g_autofree char *at_first = g_strdup_printf (_ ("At %s"), from), *at_last = g_strdup_printf (_ ("At %s"), to);
  g_autofree char *title = g_strdup_printf (_ ("Efficiency lost from %s to %s, by routine"), from, to);
  PpTable *table = pp_table_new (selection->trial, title);
  pp_table_add_name_columns (table);
  guint loss = add_number (table, "loss", _ ("Lost"), &pp_unit_plain, PP_TABLE_SCRIPTS);
  guint percent = add_number (table, "loss_percent", _ ("Lost"), &pp_unit_percent, PP_TABLE_PEOPLE | PP_TABLE_BAR);
  guint first = add_number (table, "first", at_first, &self->unit, 0);
  guint outcome = add_outcome_columns (table, self, "last", at_last);

  g_autofree guint *order = pp_scaling_dup_loss_order (self);
  for (guint i = 0; i < self->routines->len; i++)
    {
      const PpScalingPart *part = &g_array_index (self->routines, PpScalingPart, order[i]);
      pp_table_add_named_row (table, selection, part->trial, part->function);
      pp_table_set_number (table, loss, pp_scaling_get_loss (self, part));
      pp_table_set_number (table, percent, 100 * pp_scaling_get_loss (self, part));
      pp_table_set_number (table, first, part->values[0]);
      set_outcome (table, outcome, self, last, part->values[0], part->values[last]);
    }
  return table;
}

PpTable *
pp_scaling_tabulate_parts (const PpScaling *self, const PpSelection *selection, const GArray *parts)
{
  PpTable *table = table_new (self, selection);
  if (parts == self->routines)
    pp_table_add_name_columns (table);
  else
    pp_table_add_column (table, "group", _ ("Group"), PP_CELL_TEXT, NULL, 0);
  guint size = add_size_columns (table, self);
  guint outcome = add_outcome_columns (table, self, "time", self->metric);
  guint percent = add_number (table, "percent", _ ("Of the Run"), &pp_unit_percent, PP_TABLE_BAR);
  for (guint i = 0; i < parts->len; i++)
    for (guint p = 0; p < self->n_points; p++)
      {
        const PpScalingPart *part = &g_array_index (parts, PpScalingPart, i);
        if (part->trial != NULL)
          pp_table_add_named_row (table, selection, part->trial, part->function);
        else
          {
            pp_table_add_row (table);
            pp_table_set_text (table, 0, part->label);
          }
        set_size (table, size, self, p);
        set_outcome (table, outcome, self, p, part->values[0], part->values[p]);
        pp_table_set_number (table, percent, 100 * part->values[p] / self->points[p].time);
      }
  return table;
}
