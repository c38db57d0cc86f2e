/* A time range of a trace as the scope of a selection. */
#include "model/trace/query/profile.h"

/* NULL for the whole run. */
static char *
describe_range (const PpTrace *trace)
{
  if (trace->from == 0 && trace->until > trace->duration)
    return NULL;
  g_autofree char *from = pp_trace_format_time (trace, trace->from),
                  *to = pp_trace_format_time (trace, pp_trace_get_end (trace));
  return g_strdup_printf (_ ("%s to %s"), from, to);
}

gboolean
pp_selection_set_time_range (PpSelection *self, gint64 from, gint64 to, GError **error)
{
  g_autoptr (PpTrace) range = pp_trace_new_range (pp_trial_get_trace (self->trial), from, to);
  g_autoptr (PpBuilder) builder = pp_builder_new ();
  pp_trace_feed (range, self->trial, builder);
  g_autoptr (PpTrial) part = pp_builder_finish (builder, pp_trial_get_name (self->whole), error);
  g_autofree char *name = describe_range (range);
  if (part != NULL)
    pp_selection_set_scope (self, part, name);
  return part != NULL;
}

static gboolean
parse_time (const PpTrace *trace, const char *text, gint64 *time, GError **error)
{
  static const struct
  {
    const char *name;
    double microseconds;
  } units[] = { { "", 1e6 }, { "s", 1e6 }, { "ms", 1e3 }, { "us", 1 }, { "µs", 1 }, { "ns", 1e-3 }, { "min", 60e6 } };

  if (text == NULL)
    return TRUE;
  char *unit;
  double number = g_ascii_strtod (text, &unit);
  for (gsize i = 0; i < G_N_ELEMENTS (units) && unit > text && number >= 0; i++)
    if (g_str_equal (unit + strspn (unit, " "), units[i].name))
      {
        *time = llround (fmin (number * units[i].microseconds * trace->ticks_per_microsecond, trace->duration + 1));
        return TRUE;
      }
  return pp_fail (error, PP_ERROR_USAGE,
                  _ ("“%s” is not a time since the start of the run, such as 1.5s, 250ms or 80us."), text);
}

gboolean
pp_selection_choose_time_range (PpSelection *self, const char *from, const char *to, GError **error)
{
  if (from == NULL && to == NULL)
    return TRUE;
  const PpTrace *trace = pp_trial_require_trace (self->trial, error);
  gint64 start = 0, end = G_MAXINT64;
  if (trace == NULL || !parse_time (trace, from, &start, error) || !parse_time (trace, to, &end, error))
    return FALSE;

  g_autofree char *duration = pp_trace_format_time (trace, trace->duration);
  if (start > 0 && start >= trace->duration)
    return pp_fail (error, PP_ERROR_USAGE, _ ("The range starts at “%s”, but the run ends at %s."), from, duration);
  if (end <= start)
    return pp_fail (error, PP_ERROR_USAGE, _ ("The range must end after it starts."));
  return pp_selection_set_time_range (self, start, end, error);
}
