#include "model/analysis/compare/diff.h"

#include "model/analysis/compare/catalog.h"
#include "model/analysis/compare/runs.h"
#include "model/text.h"

static const char *const keys[] = { "before", "after" };

static guint
get_usual (guint side, guint n_runs)
{
  return side == PP_BEFORE ? 0 : n_runs - 1;
}

static guint
get_run_index (const PpSelection *selection, guint side, guint n_runs)
{
  double position = pp_selection_get_number (selection, keys[side], 0);
  return position >= 1 && position <= n_runs ? (guint)position - 1 : get_usual (side, n_runs);
}

void
pp_sides_add_run (PpSelection *selection, guint index, guint n_runs)
{
  guint indices[] = { get_run_index (selection, PP_AFTER, n_runs), index };
  if (indices[PP_BEFORE] == index)
    return;
  for (guint side = PP_BEFORE; side <= PP_AFTER; side++)
    {
      g_autofree char *position = g_strdup_printf ("%u", indices[side] + 1);
      pp_selection_set_option (selection, keys[side], indices[side] != get_usual (side, n_runs) ? position : NULL);
    }
}

static gboolean
choose_runs (PpSides *self, const PpSelection *selection, GError **error)
{
  guint n = pp_selection_get_n_runs (selection);
  for (guint side = PP_BEFORE; side <= PP_AFTER; side++)
    {
      const PpTrial *run = pp_selection_get_run (selection, get_run_index (selection, side, n));
      self->selections[side] = pp_selection_dup_for_run (selection, run, error);
      if (self->selections[side] == NULL)
        return FALSE;
      self->labels[side] = pp_text_dup_printable (pp_trial_get_name (run));
    }
  return TRUE;
}

static void
match_functions (PpSides *self, gboolean with_paths)
{
  gsize n_functions = (gsize)pp_trial_get_n_functions (self->selections[PP_BEFORE]->trial)
                      + pp_trial_get_n_functions (self->selections[PP_AFTER]->trial);
  g_autoptr (PpCatalog) catalog = pp_catalog_new (with_paths ? n_functions : 0);
  for (guint side = PP_BEFORE; side <= PP_AFTER; side++)
    self->entries[side] = pp_catalog_add (catalog, self->selections[side]->trial);
  self->n_entries = pp_catalog_get_n_entries (catalog);
}

PpSides *
pp_sides_new_of_threads (const PpSelection *selection, int before, int after)
{
  PpSides *self = g_new (PpSides, 1);
  self->n_entries = pp_trial_get_n_functions (selection->trial);
  for (guint side = PP_BEFORE; side <= PP_AFTER; side++)
    {
      self->selections[side] = pp_selection_copy (selection);
      self->selections[side]->thread = side == PP_BEFORE ? before : after;
      self->labels[side] = pp_trial_dup_thread_label (selection->trial, self->selections[side]->thread);
      self->entries[side] = pp_indices_new (self->n_entries);
    }
  return self;
}

PpSides *
pp_sides_new (const PpSelection *selection, GError **error)
{
  if (pp_selection_get_n_runs (selection) > 1)
    {
      g_autoptr (PpSides) self = g_new0 (PpSides, 1);
      if (!choose_runs (self, selection, error))
        return NULL;
      match_functions (self, (selection->layers & PP_LAYER_PATHS) != 0);
      return g_steal_pointer (&self);
    }
  if (selection->other_thread != PP_THREAD_NONE)
    return pp_sides_new_of_threads (selection, selection->thread, selection->other_thread);
  pp_fail (error, PP_ERROR_NO_DATA,
           _ ("A comparison takes two runs. Open another, or add two threads to the comparison window."));
  return NULL;
}

void
pp_sides_free (PpSides *self)
{
  for (guint side = PP_BEFORE; side <= PP_AFTER; side++)
    {
      g_clear_pointer (&self->selections[side], pp_selection_free);
      g_free (self->labels[side]);
      g_free (self->entries[side]);
    }
  g_free (self);
}

char *
pp_sides_describe (const PpSides *self)
{
  const PpSelection *after = self->selections[PP_AFTER];
  g_autofree char *common = pp_selection_get_n_runs (after) > 1
                                ? pp_trial_dup_thread_label (after->trial, after->thread)
                                : pp_text_dup_printable (pp_trial_get_name (after->whole));
  return g_strdup_printf ("%s → %s · %s", self->labels[PP_BEFORE], self->labels[PP_AFTER], common);
}
