#include "views/report/report.h"

#include "model/analysis/compare/diff.h"
#include "model/analysis/compare/runs.h"
#include "model/analysis/findings/findings.h"
#include "model/analysis/scaling/scaling.h"
#include "model/query/ranking.h"
#include "model/text.h"
#include "views/report/page.h"

#define MAX_FINDINGS 12
#define MAX_ROWS 25
#define MAX_POINTS 50
#define MAX_METADATA 250
#define CHART_HEIGHT 460

typedef struct
{
  PpPage page;
  const PpSelection *selection;
  const PpFindings *findings; /* NULL if no metric adds up */
  PpScaling *scaling;         /* NULL unless there are runs of several sizes */
} Report;

/* Takes over @table. */
static void
add_table (Report *self, PpTable *table, guint limit)
{
  if (table == NULL)
    return;
  pp_page_add_table (&self->page, table, limit, self->selection->time_unit);
  pp_table_unref (table);
}

/* The head */

static void
add_figure (Report *self, const char *name, const PpUnit *unit, double value)
{
  if (isnan (value))
    return;
  g_autofree char *text = pp_unit_format (unit, value, self->selection->time_unit);
  pp_page_add_markup (&self->page, "<div>");
  pp_page_add (&self->page, "dt", name);
  pp_page_add (&self->page, "dd", text);
  pp_page_add_markup (&self->page, "</div>");
}

static void
add_head (Report *self)
{
  const PpSelection *selection = self->selection;
  guint n_runs = pp_selection_get_n_runs (selection);
  g_autofree char *several = g_strdup_printf (
      _ ("Performance report on %u runs. The figures here, and all from the findings on, are of this one."), n_runs);
  pp_page_add (&self->page, "h1", pp_trial_get_name (selection->whole));
  pp_page_add (&self->page, "p class=note", n_runs > 1 ? several : _ ("Performance report"));
  pp_page_add (&self->page, "p class=note", selection->scope);

  pp_page_add_markup (&self->page, "\n<dl>");
  add_figure (self, _ ("Threads"), &pp_unit_plain, pp_trial_get_population (selection->trial));
  if (self->findings != NULL)
    {
      const PpEfficiency *efficiency = &self->findings->efficiency;
      add_figure (self, _ ("Longest thread"), &self->findings->unit, self->findings->runtime);
      add_figure (self, _ ("Load balance"), &pp_unit_percent, 100 * efficiency->load_balance);
      add_figure (self, _ ("Communication efficiency"), &pp_unit_percent, 100 * efficiency->communication);
      add_figure (self, _ ("Parallel efficiency"), &pp_unit_percent, 100 * efficiency->parallel);
    }
  pp_page_add_markup (&self->page, "</dl>\n");
}

/* The sections */

static gboolean
has_scaling (const Report *self)
{
  return self->scaling != NULL;
}

static void
add_scaling (Report *self)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (self->selection);
  pp_selection_set_option (selection, "chart", self->scaling->weak ? "efficiency" : "speedup");
  pp_page_add_chart (&self->page, "scaling", selection, CHART_HEIGHT);
  add_table (self, pp_scaling_tabulate_points (self->scaling, selection), MAX_POINTS);
  pp_selection_set_option (selection, "chart", "loss");
  pp_page_add_chart (&self->page, "scaling", selection, CHART_HEIGHT);
  pp_selection_set_option (selection, "chart", "breakdown");
  pp_page_add_chart (&self->page, "scaling", selection, CHART_HEIGHT);
}

static gboolean
has_comparison (const Report *self)
{
  guint n_runs = pp_selection_get_n_runs (self->selection);
  return n_runs == 2 || (n_runs > 2 && self->scaling == NULL);
}

static void
add_comparison (Report *self)
{
  pp_page_add_chart (&self->page, "diff", self->selection, 640);
  pp_page_add_chart (&self->page, "diff_flame", self->selection, CHART_HEIGHT);
}

static gboolean
has_findings (const Report *self)
{
  return self->findings != NULL;
}

static void
add_findings (Report *self)
{
  PpPage *page = &self->page;
  pp_page_add_markup (page, "<ol>\n");
  for (guint i = 0; i < MIN (self->findings->n, MAX_FINDINGS); i++)
    {
      g_autofree char *saving = pp_findings_describe_saving (self->findings, i, self->selection->time_unit);
      pp_page_add_markup (page, "<li>");
      pp_page_add (page, "p class=headline", self->findings->items[i].headline);
      pp_page_add (page, "p", self->findings->items[i].evidence);
      pp_page_add (page, "p class=saving", saving);
      pp_page_add_markup (page, "</li>\n");
    }
  pp_page_add_markup (page, "</ol>\n");
  g_autofree char *summary = pp_findings_summarize (self->findings);
  pp_page_add (page, "p", self->findings->n == 0 ? summary : NULL);
}

static void
add_overview (Report *self)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (self->selection);
  pp_selection_set_option (selection, "findings", "0");
  pp_page_add_chart (&self->page, "overview", selection, 700);
}

static void
add_routines (Report *self)
{
  g_autoptr (GError) error = NULL;
  PpTable *table = pp_routines_tabulate (self->selection, NULL, &error);
  pp_page_add (&self->page, "p class=note", table != NULL ? pp_table_get_title (table) : error->message);
  add_table (self, table, MAX_ROWS);
}

static void
add_flame (Report *self)
{
  pp_page_add_chart (&self->page, "flame", self->selection, CHART_HEIGHT);
}

/* Only what is known to be harmless is public: programs and tools add keys of their own, with anything in them. */
static void
add_attributes (const Report *self, PpTable *table, const PpAttribute *const *attributes, guint n)
{
  static const char *const public_keys[] = {
    "CPU Cores",  "CPU MHz", "CPU Type",   "CPU Vendor",  "Cache Size", "Memory Size",
    "OS Machine", "OS Name", "OS Release", "TAU Version", "UTC Time",   NULL,
  };
  for (guint i = 0; i < n; i++)
    if (self->page.privacy == NULL || g_strv_contains (public_keys, attributes[i]->key))
      {
        g_autofree char *key = pp_text_dup_ends (attributes[i]->key, 40);
        g_autofree char *value = pp_text_dup_ends (attributes[i]->value, 150);
        pp_table_add_row (table);
        pp_table_set_text (table, 0, key);
        pp_table_set_text (table, 1, value);
      }
}

static void
add_metadata (Report *self)
{
  const PpTrial *trial = self->selection->trial;
  g_autoptr (PpTable) table = pp_table_new (NULL, "");
  pp_table_add_column (table, "key", _ ("Key"), PP_CELL_TEXT, NULL, 0);
  pp_table_add_column (table, "value", _ ("Value"), PP_CELL_TEXT, NULL, 0);
  guint n;
  const PpAttribute *const *attributes = pp_trial_get_metadata (trial, &n);
  add_attributes (self, table, attributes, n);
  guint n_shared = pp_table_get_n_rows (table);
  if (pp_trial_get_n_threads (trial) > 0)
    {
      attributes = pp_trial_get_thread_metadata (trial, 0, &n);
      add_attributes (self, table, attributes, n);
    }
  if (pp_table_get_n_rows (table) > n_shared)
    pp_table_add_note (table, "%s", _ ("Where threads differ, the value is that of the first."));
  if (pp_table_get_n_rows (table) > 0)
    add_table (self, g_steal_pointer (&table), MAX_METADATA);
  pp_page_add (&self->page, "p class=note",
               self->page.privacy != NULL ? _ ("User names, folders and the environment are left out of this report.")
                                          : _ ("This report includes user names, folders and the environment."));
}

static const struct
{
  const char *id, *title;
  void (*add) (Report *self);
  gboolean (*applies) (const Report *self); /* NULL for always */
} sections[] = {
  { "comparison", N_ ("Comparison"), add_comparison, has_comparison },
  { "scaling", N_ ("Scaling"), add_scaling, has_scaling },
  { "findings", N_ ("Findings"), add_findings, has_findings },
  { "overview", N_ ("Overview"), add_overview },
  { "routines", N_ ("Top Routines"), add_routines },
  { "flame", N_ ("Flame Graph"), add_flame },
  { "metadata", N_ ("Metadata"), add_metadata },
};

/* Each section with its heading, or only a link to each. */
static void
add_sections (Report *self, gboolean as_links)
{
  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    if (sections[i].applies == NULL || sections[i].applies (self))
      {
        g_autofree char *tag = g_strdup_printf (as_links ? "a href=\"#%s\"" : "h2 id=\"%s\"", sections[i].id);
        pp_page_add_markup (&self->page, "\n");
        pp_page_add (&self->page, tag, _ (sections[i].title));
        if (!as_links)
          sections[i].add (self);
      }
}

static PpPrivacy *
learn_secrets (const PpSelection *selection)
{
  PpPrivacy *privacy = pp_privacy_new ();
  pp_privacy_learn (privacy, selection->whole);
  for (guint i = 0; i < pp_selection_get_n_runs (selection); i++)
    pp_privacy_learn (privacy, pp_selection_get_run (selection, i));
  return privacy;
}

/* The order of a series is often a shell's, in which 8 comes after 256. What matters is its largest run. */
static PpSelection *
dup_subject (const PpSelection *given)
{
  PpSelection *subject = pp_selection_copy (given);
  guint n_runs = pp_selection_get_n_runs (given);
  for (guint i = 0; n_runs > 2 && given->scope == NULL && i < n_runs; i++)
    if (pp_trial_get_population (pp_selection_get_run (given, i)) > pp_trial_get_population (subject->whole))
      pp_selection_set_trial (subject, pp_selection_get_run (given, i));
  return subject;
}

GBytes *
pp_report_compose (const PpSelection *given, gboolean with_private)
{
  g_autoptr (PpSelection) selection = dup_subject (given);
  g_autoptr (PpPrivacy) privacy = with_private ? NULL : learn_secrets (selection);
  g_autoptr (PpScaling) scaling = pp_scaling_new (selection, NULL);
  Report self = { { .privacy = privacy }, selection, pp_trial_get_findings (selection->trial, NULL), scaling };
  pp_page_begin (&self.page, pp_trial_get_name (selection->whole));
  add_head (&self);
  pp_page_add_markup (&self.page, "<nav>");
  add_sections (&self, TRUE);
  pp_page_add_markup (&self.page, "</nav>");
  add_sections (&self, FALSE);
  pp_page_add (&self.page, "footer", "paraprof " PP_VERSION);
  return pp_page_finish (&self.page);
}
