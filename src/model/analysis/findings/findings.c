#include "model/analysis/findings/rules.h"

#include "model/cube/cache.h"
#include "model/cube/profiler.h"
#include "model/derive/derive.h"
#include "model/table/sort.h"

static const char *
pack_text (char **end, const char *text)
{
  const char *copy = *end;
  *end = g_stpcpy (*end, text) + 1;
  return copy;
}

/* The trial's cache keeps single blocks: the findings, then their threads, then their texts. */
static PpFindings *
pack (const PpSurvey *survey)
{
  const PpFinding *found = (const PpFinding *)survey->findings->data;
  guint n = survey->findings->len;
  g_autofree double *savings = g_new (double, n + 1);
  gsize n_threads = 0, text_size = 0;
  for (guint i = 0; i < n; i++)
    {
      savings[i] = found[i].saving;
      n_threads += found[i].n_threads;
      text_size += strlen (found[i].headline) + 1 + strlen (found[i].evidence) + 1;
    }
  g_autofree guint *order = pp_sort_dup_order (savings, n, TRUE);

  PpFindings *self = g_malloc (sizeof *self + n * sizeof (PpFinding) + n_threads * sizeof (guint) + text_size);
  *self = (PpFindings){ survey->runtime, survey->unit, survey->efficiency, n };
  guint *threads = (guint *)&self->items[n];
  char *texts = (char *)(threads + n_threads);
  for (guint i = 0; i < n; i++)
    {
      PpFinding *finding = &self->items[i];
      *finding = found[order[i]];
      finding->headline = pack_text (&texts, finding->headline);
      finding->evidence = pack_text (&texts, finding->evidence);
      if (finding->n_threads > 0)
        finding->threads = memcpy (threads, finding->threads, finding->n_threads * sizeof (guint));
      threads += finding->n_threads;
    }
  return self;
}

static gpointer
apply_rules (gpointer trial)
{
#define RULE(name) pp_rule_##name,
  static void (*const rules[]) (PpSurvey *) = { PP_RULES (RULE) };
  g_autoptr (PpSurvey) survey = pp_survey_new (trial);
  for (guint i = 0; i < G_N_ELEMENTS (rules) && survey->runtime > 0; i++)
    rules[i](survey);
  return pack (survey);
}

const PpFindings *
pp_trial_get_findings (const PpTrial *trial, GError **error)
{
  if (pp_survey_find_metric (trial) == PP_NONE)
    {
      pp_fail_unmeasured (trial, error, _ ("This run measured no time. Run it with TIME in TAU_METRICS."));
      return NULL;
    }

  return pp_trial_remember (trial, "findings", apply_rules);
}

/* The metric is made as a part of the run, so that following a link leaves the run as it was. */
static void
show_derived (PpSelection *selection, const char *definition)
{
  guint metric;
  g_autoptr (PpTrial) derived = pp_trial_new_derived (selection->trial, definition, &metric, NULL, NULL);
  if (derived == NULL)
    return;
  pp_selection_set_scope (selection, derived,
                          selection->part_name != NULL ? selection->part_name
                                                       : pp_trial_get_metric (derived, metric)->name);
  selection->measure.metric = metric;
}

const char *
pp_finding_follow (const PpFinding *self, PpSelection *selection)
{
  /* The finding lives as long as this trial, which the selection may let go of. */
  g_autoptr (PpTrial) trial = pp_trial_ref (selection->trial);
  selection->measure = (PpMeasure){ pp_survey_find_metric (trial), self->value };
  selection->thread = self->thread != PP_THREAD_NONE ? self->thread : PP_THREAD_MEAN;
  selection->function = self->function;
  g_clear_pointer (&selection->search, g_free);
  if (self->function != PP_NONE && !(selection->layers & pp_trial_get_function (trial, self->function)->layer))
    selection->layers = pp_trial_get_function (trial, self->function)->layer;

  const char *view = self->view;
  if (self->definition != NULL)
    show_derived (selection, self->definition);
  if (self->is_set)
    {
      g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint));
      pp_selection_focus_threads (selection, g_array_append_vals (threads, self->threads, self->n_threads));
    }
  return view;
}

char *
pp_findings_describe_saving (const PpFindings *self, guint index, PpTimeUnit time_unit)
{
  double saving = self->items[index].saving;
  g_autofree char *time = pp_unit_format (&self->unit, saving, time_unit);
  return isnan (saving)
             ? NULL
             : g_strdup_printf (_ ("Could save up to %s, %.0f %% of the run."), time, 100 * saving / self->runtime);
}

char *
pp_findings_summarize (const PpFindings *self)
{
  const PpEfficiency *efficiency = &self->efficiency;
  gboolean is_told = isnan (efficiency->parallel);
  for (guint i = 0; i < self->n; i++)
    is_told |= g_str_equal (self->items[i].kind, "efficiency");

  GString *text = g_string_new (self->n == 0 ? _ ("Nothing stands out in this run.") : NULL);
  if (!self->unit.is_time)
    g_string_append (g_string_append (text, text->len > 0 ? " " : ""),
                     _ ("This run measured no time, so its first counter stands in for it."));
  if (!is_told)
    g_string_append_printf (g_string_append (text, text->len > 0 ? " " : ""),
                            _ ("Parallel efficiency is %.0f %%: load balance %.0f %%, communication %.0f %%."),
                            100 * efficiency->parallel, 100 * efficiency->load_balance,
                            100 * efficiency->communication);
  return g_string_free (text, text->len == 0);
}

PpTable *
pp_findings_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  const PpFindings *findings = pp_trial_get_findings (selection->trial, error);
  if (findings == NULL)
    return NULL;

  PpTable *table = pp_table_new (selection->trial, _ ("Findings"));
  guint kind = pp_table_add_column (table, "kind", _ ("Kind"), PP_CELL_TEXT, NULL, PP_TABLE_SCRIPTS);
  guint function = pp_table_add_column (table, "function", _ ("Function"), PP_CELL_FUNCTION, NULL, PP_TABLE_SCRIPTS);
  guint thread = pp_table_add_column (table, "thread", _ ("Thread"), PP_CELL_THREAD, NULL, PP_TABLE_SCRIPTS);
  guint saving = pp_table_add_column (table, "saving", _ ("Could Save"), PP_CELL_NUMBER, &findings->unit, PP_TABLE_BAR);
  guint message = pp_table_add_column (table, "message", _ ("Finding"), PP_CELL_TEXT, NULL, PP_TABLE_WRAP);
  guint percent = pp_table_add_column (table, "percent", _ ("Of the Run"), PP_CELL_NUMBER, &pp_unit_percent, 0);
  guint nodes = pp_table_add_column (table, "nodes", _ ("Nodes"), PP_CELL_TEXT, NULL, PP_TABLE_SCRIPTS);
  for (const PpFinding *finding = findings->items; finding < findings->items + findings->n; finding++)
    {
      g_autofree char *text = g_strjoin (" ", finding->headline, finding->evidence, NULL);
      g_autoptr (GString) list = g_string_new (NULL);
      pp_append_nodes (list, selection->trial, finding->threads, finding->n_threads, ",", G_MAXUINT);
      pp_table_add_row (table)->view = finding->view;
      pp_table_set_text (table, kind, finding->kind);
      pp_table_set_number (table, function, finding->function);
      pp_table_set_number (table, thread, finding->thread);
      pp_table_set_number (table, saving, finding->saving);
      pp_table_set_text (table, message, g_strchomp (text));
      pp_table_set_number (table, percent, 100 * finding->saving / findings->runtime);
      pp_table_set_text (table, nodes, list->len > 0 ? list->str : NULL);
    }

  g_autofree char *summary = pp_findings_summarize (findings);
  if (summary != NULL)
    pp_table_add_note (table, "%s", summary);
  return table;
}
