/* A trial's life, and its functions, groups and events. */

#include "model/cube/cache.h"
#include "model/cube/names/names.h"

/* More elements than this make a label that nobody reads. */
#define MAX_LABEL_DEPTH 12

PpTrial *
pp_trial_alloc (void)
{
  PpTrial *self = g_new0 (PpTrial, 1);
  g_atomic_ref_count_init (&self->references);
  return self;
}

PpTrial *
pp_trial_fork (const PpTrial *self)
{
  PpTrial *fork = pp_trial_alloc ();
  gsize shared = G_STRUCT_OFFSET (PpTrial, names);
  memcpy ((char *)fork + shared, (const char *)self + shared, sizeof *self - shared);
  fork->base = pp_trial_ref (self);
  pp_cache_ref (fork->cache);
  return fork;
}

PpTrial *
pp_trial_fork_edited (const PpTrial *self)
{
  static int n_editions;
  PpTrial *fork = pp_trial_fork (self);
  fork->edition = g_atomic_int_add (&n_editions, 1) + 1;
  return fork;
}

PpTrial *
pp_trial_ref (const PpTrial *self)
{
  PpTrial *shared = (PpTrial *)self;
  g_atomic_ref_count_inc (&shared->references);
  return shared;
}

void
pp_trial_unref (PpTrial *self)
{
  while (self != NULL && g_atomic_ref_count_dec (&self->references))
    {
      PpTrial *base = self->base;
      if (base == NULL)
        pp_names_free (self->names);
      if (base == NULL && self->release_trace != NULL)
        self->release_trace (self->trace);
      g_clear_pointer (&self->cache, pp_cache_unref);
      pp_arena_clear (&self->arena);
      g_free (self);
      self = base;
    }
}

const char *
pp_trial_get_name (const PpTrial *self)
{
  return self->name;
}

PpTrace *
pp_trial_get_trace (const PpTrial *self)
{
  return self->trace;
}

guint
pp_trial_get_n_functions (const PpTrial *self)
{
  return self->n_functions;
}

guint
pp_trial_get_n_measured (const PpTrial *self)
{
  return self->n_measured;
}

const PpFunction *
pp_trial_get_function (const PpTrial *self, guint function)
{
  g_assert (function < self->n_functions);
  return &self->functions[function];
}

void
pp_trial_append_function_name (const PpTrial *self, guint function, GString *out)
{
  static const char arrow[] = { ' ', '=', '>', ' ' };
  gsize length = (pp_trial_get_function (self, function)->depth - 1) * sizeof arrow;
  for (guint f = function; f != PP_NONE; f = self->functions[f].parent)
    length += strlen (self->functions[f].routine->name);

  /* A path is known from its leaf, so it is written from its end. */
  g_string_set_size (out, out->len + length);
  char *at = out->str + out->len;
  for (guint f = function; f != PP_NONE; f = self->functions[f].parent)
    {
      PpSpan name = pp_span (self->functions[f].routine->name);
      at = memcpy (at - name.length, name.data, name.length);
      if (self->functions[f].depth > 1)
        at = memcpy (at - sizeof arrow, arrow, sizeof arrow);
    }
}

char *
pp_trial_dup_function_name (const PpTrial *self, guint function)
{
  GString *name = g_string_new (NULL);
  pp_trial_append_function_name (self, function, name);
  return g_string_free (name, FALSE);
}

char *
pp_trial_dup_function_label (const PpTrial *self, guint function)
{
  g_autoptr (GString) label = g_string_new (pp_trial_get_function (self, function)->routine->short_name);
  guint f = self->functions[function].parent;
  for (guint depth = 1; f != PP_NONE && depth < MAX_LABEL_DEPTH; f = self->functions[f].parent, depth++)
    g_string_append_printf (label, " ← %s", self->functions[f].routine->short_name);
  if (f != PP_NONE)
    g_string_append (label, " ← …");
  return pp_text_dup_printable (label->str);
}

char *
pp_routine_dup_position (const PpRoutine *routine)
{
  if (routine->file == NULL)
    return NULL;
  g_autofree char *base = g_path_get_basename (routine->file);
  g_autofree char *file = pp_text_dup_printable (base);
  return routine->line > 0 ? g_strdup_printf ("%s:%u", file, routine->line) : g_steal_pointer (&file);
}

guint
pp_trial_find_function (const PpTrial *self, const char *name)
{
  return pp_names_find_function (self->names, name);
}

PpLayer
pp_trial_get_layers (const PpTrial *self)
{
  return self->layers;
}

PpLayer
pp_trial_widen_layer (const PpTrial *self, PpLayer layer)
{
  gboolean is_apart = layer == PP_LAYER_TIMERS && (self->layers & PP_LAYER_KERNEL)
                      && pp_trial_find_group (self, PP_GROUP_LINUX_KERNEL) != PP_NONE;
  return is_apart ? layer | PP_LAYER_KERNEL : layer;
}

guint
pp_trial_get_n_groups (const PpTrial *self)
{
  return self->n_groups;
}

const char *
pp_trial_get_group_name (const PpTrial *self, guint group)
{
  g_assert (group < self->n_groups);
  return self->groups[group];
}

guint
pp_trial_find_group (const PpTrial *self, const char *name)
{
  for (guint group = 0; group < self->n_groups; group++)
    if (g_str_equal (self->groups[group], name))
      return group;
  return PP_NONE;
}

gboolean
pp_function_is_in_group (const PpFunction *function, guint group)
{
  for (const guint *own = function->groups; *own != PP_NONE; own++)
    if (*own == group)
      return TRUE;
  return FALSE;
}

gboolean
pp_trial_is_in_group (const PpTrial *self, guint function, const char *name)
{
  for (const guint *group = pp_trial_get_function (self, function)->groups; *group != PP_NONE; group++)
    if (g_str_equal (self->groups[*group], name))
      return TRUE;
  return FALSE;
}

char *
pp_trial_dup_function_groups (const PpTrial *self, guint function, const char *separator)
{
  GString *out = g_string_new (NULL);
  for (const guint *group = pp_trial_get_function (self, function)->groups; *group != PP_NONE; group++)
    g_string_append (g_string_append (out, out->len > 0 ? separator : ""), self->groups[*group]);
  return g_string_free (out, FALSE);
}

guint
pp_trial_get_n_events (const PpTrial *self)
{
  return self->n_events;
}

const char *
pp_trial_get_event_name (const PpTrial *self, guint event)
{
  g_assert (event < self->n_events);
  return self->events[event];
}

guint
pp_trial_find_event (const PpTrial *self, const char *name)
{
  return pp_names_find_event (self->names, name);
}

gboolean
pp_trial_is_event_padded (const PpTrial *self, guint event)
{
  g_assert (event < self->n_events);
  return self->padded_events[event];
}

void
pp_samples_pool (PpSamples *self, const PpSamples *other)
{
  if (!(other->count > 0))
    return;
  if (!(self->count > 0))
    {
      *self = *other;
      return;
    }
  double count = self->count + other->count;
  self->mean = (self->mean * self->count + other->mean * other->count) / count;
  self->count = count;
  self->max = fmax (self->max, other->max);
  self->min = fmin (self->min, other->min);
  self->sum_squares += other->sum_squares;
}

double
pp_samples_get_deviation (const PpSamples *self)
{
  if (!(self->count > 0))
    return NAN;
  /* Files hold only the sum of squares, whose rounding would give equal samples a spread. */
  double variance = self->sum_squares / self->count - self->mean * self->mean;
  return self->min == self->max || variance < 0 ? 0 : sqrt (variance);
}
