/* The actions on several runs: comparing two, and the scaling charts. */
#include "app/window/window-private.h"

#include "app/window/context-menu.h"
#include "model/analysis/compare/diff.h"

static void
compare_mean (PpWindow *self)
{
  const PpSelection *current = pp_session_get_selection (self->session);
  GPtrArray *runs = current->runs != NULL ? current->runs : (GPtrArray *)pp_session_get_trials (self->session);
  guint index;
  if (runs->len < 2 || !g_ptr_array_find (runs, current->whole, &index))
    {
      pp_session_compare_thread (self->session, PP_THREAD_MEAN);
      return;
    }

  g_autoptr (PpSelection) selection = pp_selection_copy (current);
  selection->thread = PP_THREAD_MEAN;
  pp_sides_add_run (selection, index, runs->len);
  pp_session_select (self->session, selection, "diff");
}

static void
show_scaling (PpWindow *self, GVariant *chart)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (pp_session_get_selection (self->session));
  pp_selection_set_option (selection, "chart", g_variant_get_string (chart, NULL));
  pp_session_select (self->session, selection, "scaling");
}

const PpAction pp_compare_actions[] = {
  { "compare-mean", PP_NEEDS_TRIAL, .run = G_CALLBACK (compare_mean) },
  { "scaling", PP_NEEDS_TRIAL, .run = G_CALLBACK (show_scaling), "s" },
  { NULL },
};
