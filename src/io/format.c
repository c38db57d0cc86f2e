#include "io/format.h"

#include "model/cube/profiler.h"

/* Sniffed in this order: formats with a magic number come before those that can only be guessed. */
static const PpFormat *const formats[] = {
  &pp_format_ppk,       /* app.ppk */
  &pp_format_profiles,  /* profile.N.C.T */
  &pp_format_merged,    /* tauprofile.xml */
  &pp_format_snapshots, /* snapshot.N.C.T */
  &pp_format_pprof,     /* pprof -d */
  &pp_format_ktau,      /* Kprofile* Tprofile* */
  &pp_format_otf2,      /* traces.otf2 */
  &pp_format_trace,     /* tautrace.N.C.T.trc, tau.trc */
  &pp_format_cube,      /* profile.cubex */
  &pp_format_callgrind, /* callgrind.out.PID */
  &pp_format_gptl,      /* timing.RANK */
  &pp_format_gprof,     /* what gprof prints */
  &pp_format_perf,      /* perf.data, what perf script prints */
  &pp_format_folded,    /* main;solve 12 */
};

GStrv
pp_load_list_formats (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    for (const char *const *name = formats[i]->names; *name != NULL; name++)
      g_strv_builder_add (names, *name);
  return g_strv_builder_end (names);
}

const PpFormat *
pp_format_find (const char *name, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_strv_contains (formats[i]->names, name))
      return formats[i];

  g_auto (GStrv) names = pp_load_list_formats ();
  g_autofree char *list = g_strjoinv (", ", names);
  pp_fail (error, PP_ERROR_USAGE, _ ("There is no format “%s”. The formats are: %s"), name, list);
  return NULL;
}

const PpFormat *
pp_format_sniff (PpSpan head)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (formats[i]->sniff != NULL && formats[i]->sniff (head))
      return formats[i];
  return NULL;
}

const PpFormat *
pp_format_match (const char *shape, const PpFormat *only, const PpPattern **pattern)
{
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (only == NULL || only == formats[i])
      for (*pattern = formats[i]->patterns; *pattern != NULL && (*pattern)->glob != NULL; (*pattern)++)
        if (g_pattern_match_simple ((*pattern)->glob, shape))
          return formats[i];
  *pattern = NULL;
  return NULL;
}

gboolean
pp_reading_wants (PpReading *self, PpThreadId id)
{
  gboolean wanted = pp_ranks_contain (self->ranks, id.node)
                    && (self->n_shares == 0 || (guint)id.node % self->n_shares == self->share);
  int *found = wanted ? &self->found_wanted : &self->found_unwanted;
  if (!g_atomic_int_get (found))
    g_atomic_int_set (found, TRUE);
  return wanted;
}

void
pp_reading_note (PpReading *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_ptr_array_add (self->loaded->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

PpTrial *
pp_format_read (const PpFormat *self, PpReading *reading, const char *name, GError **error)
{
  g_autoptr (PpBuilder) builder = pp_builder_new ();
  reading->builder = builder;
  if (reading->n_shares > 0)
    pp_builder_set_partial (builder);
  if (!self->read (reading, error))
    return NULL;

  if (self->profiler != NULL)
    pp_builder_set_metadata (builder, PP_PROFILER_KEY, self->profiler);

  /* A reader that does not ask which threads are wanted gives them all, and they go to the first share. */
  gboolean found_none = (reading->found_unwanted || reading->share > 0) && !reading->found_wanted;
  if (found_none && reading->n_shares > 0)
    return NULL;

  PpTrial *trial = NULL;
  if (found_none)
    pp_fail (error, PP_ERROR_NO_DATA, _ ("No profile for any of the ranks asked for"));
  else
    trial = pp_builder_finish (builder, name, error);
  if (trial == NULL)
    g_prefix_error (error, "%s: ", name);
  return trial;
}
