#include "views/view.h"

#include "model/text.h"

#define PP_VIEWS(X)                                                                                                    \
  X (overview)                                                                                                         \
  X (routines) X (function) X (statistics) X (relations) X (callgraph) X (flame) X (histogram) X (heatmap) X (scatter) \
      X (threads) X (comm) X (events) X (event_chart) X (context_events) X (phases) X (snapshots) X (metadata)

#define DECLARE(name) extern const PpView pp_view_##name __attribute__ ((weak));
PP_VIEWS (DECLARE)

const PpView *const *
pp_view_list (void)
{
#define ROW(name) &pp_view_##name,
  static const PpView *views[] = { PP_VIEWS (ROW) NULL };
  static gsize once;
  if (g_once_init_enter (&once))
    {
      guint n = 0;
      for (guint i = 0; i < G_N_ELEMENTS (views); i++)
        if (views[i] != NULL)
          views[n++] = views[i];
      views[n] = NULL;
      g_once_init_leave (&once, 1);
    }
  return views;
}

const PpView *
pp_view_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (const PpView *const *view = pp_view_list (); *view != NULL; view++)
    {
      if (g_str_equal ((*view)->name, name))
        return *view;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*view)->name);
    }
  pp_fail (error, PP_ERROR_USAGE, _ ("There is no view “%s”. The views are: %s"), name, names->str);
  return NULL;
}
