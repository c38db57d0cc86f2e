/* The statistics table and the call path relations. */
#include "model/calls/relations.h"
#include "model/calls/statistics.h"
#include "views/parts/options.h"

/* A run without call paths gets the flat list, and a note on how to get a tree. */
static PpTable *
tabulate_statistics (const PpSelection *selection, GCancellable *cancellable, GError **error)
{
  const char *shape = pp_selection_get_option (selection, "tree", "top-down");
  g_autoptr (GError) no_paths = NULL;
  if (!g_str_equal (shape, "flat") && pp_calls_require (selection, &no_paths))
    return g_str_equal (shape, "bottom-up") ? pp_statistics_tabulate_bottom_up (selection, cancellable, error)
                                            : pp_statistics_tabulate_top_down (selection, cancellable, error);

  PpTable *table = pp_statistics_tabulate_flat (selection, cancellable, error);
  if (no_paths != NULL)
    pp_table_add_note (table, "%s", no_paths->message);
  return table;
}

static char **
list_columns (const PpSelection *selection)
{
  guint n_metrics = pp_trial_get_n_metrics (selection->trial);
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();
  if (n_metrics < 2)
    return g_strv_builder_end (choices);

  g_strv_builder_add_many (choices, "", _ ("No Others"), "all", _ ("All"), NULL);
  for (guint i = 0; i < n_metrics; i++)
    {
      const char *name = pp_trial_get_metric (selection->trial, i)->name;
      g_strv_builder_add_many (choices, name, name, NULL);
    }
  return g_strv_builder_end (choices);
}

static const char *const shapes[]
    = { "top-down", N_ ("Top-Down"), "bottom-up", N_ ("Bottom-Up"), "flat", N_ ("Flat"), NULL };

static const PpViewOption statistics_options[] = {
  { .key = "tree", .label = N_ ("Show"), .type = PP_OPTION_CHOICE, .fallback = "top-down", .choices = shapes },
  { .key = "columns", .label = N_ ("Metrics"), .type = PP_OPTION_CHOICE, .fallback = "", .list_choices = list_columns },
  PP_OPTION_ROLL_UP,
  { NULL },
};

const PpView pp_view_statistics = {
  .name = "statistics",
  .title = N_ ("Statistics Table"),
  .uses = PP_USES_METRIC | PP_USES_THREAD | PP_USES_LAYER | PP_USES_SEARCH,
  .options = statistics_options,
  .tabulate = tabulate_statistics,
};

const PpView pp_view_relations = {
  .name = "relations",
  .title = N_ ("Call Path Relations"),
  .uses = PP_USES_METRIC | PP_USES_THREAD | PP_USES_LAYER | PP_USES_SEARCH,
  .tabulate = pp_relations_tabulate,
};
