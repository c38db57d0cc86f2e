#include "model/cube/names/names.h"

#include "model/cube/builder.h"
#include "model/cube/names/groups.h"

typedef struct
{
  const char *name; /* of a flat one */
  guint parent, leaf, depth;
  guint groups; /* a list of PpGroups, or PP_NONE */
  gboolean padded;
} Function;

typedef struct
{
  const char *name;
  gboolean padded;
} Event;

struct PpNames
{
  GArray *functions, *events;
  PpGroups *groups;
  PpSpellings routines, paths, by_event;
  GString *scratch;
  gboolean too_long, too_deep;
  guint *final, *final_events; /* by provisional number, once published */
};

PpNames *
pp_names_new (void)
{
  PpNames *self = g_new0 (PpNames, 1);
  self->functions = g_array_new (FALSE, FALSE, sizeof (Function));
  self->events = g_array_new (FALSE, FALSE, sizeof (Event));
  self->groups = pp_groups_new ();
  self->scratch = g_string_new (NULL);
  return self;
}

void
pp_names_free (PpNames *self)
{
  g_clear_pointer (&self->functions, g_array_unref);
  g_clear_pointer (&self->groups, pp_groups_free);
  g_array_unref (self->events);
  pp_spellings_clear (&self->routines);
  pp_spellings_clear (&self->paths);
  pp_spellings_clear (&self->by_event);
  g_string_free (self->scratch, TRUE);
  g_free (self);
}

static Function *
get_function (const PpNames *self, guint function)
{
  return &g_array_index (self->functions, Function, function);
}

/* Cuts the first element off a call path. Returns FALSE when that was the last. */
static gboolean
take_element (PpSpan *path, PpSpan *element)
{
  static const char spaceship[] = "operator<=>";
  const char *start = path->data, *end = start + path->length;
  for (const char *at = start; at < end && (at = memchr (at, '=', end - at)) != NULL; at++)
    {
      gssize before = sizeof spaceship - 3;
      if (at + 1 == end || at[1] != '>' || (at - start >= before && memcmp (at - before, spaceship, before) == 0))
        continue;
      *element = pp_span_trim ((PpSpan){ start, at - start });
      *path = (PpSpan){ at + 2, end - at - 2 };
      return TRUE;
    }
  *element = pp_span_trim (*path);
  return FALSE;
}

static PpSpan
normalize (GString *scratch, PpSpan name)
{
  g_string_truncate (scratch, 0);
  pp_text_append_normalized (scratch, name);
  return (PpSpan){ scratch->str, scratch->len };
}

/* Most names are normal as they come. Otherwise @name is left normalised, in @scratch. */
static guint
find_text (const PpSpellings *table, PpSpan *name, GString *scratch)
{
  guint found = pp_spellings_find (table, *name, PP_NO_SPAN);
  if (found != PP_NONE)
    return found;
  *name = normalize (scratch, *name);
  return pp_spellings_find (table, *name, PP_NO_SPAN);
}

static guint
intern_routine (PpNames *self, PpSpan name)
{
  guint function = find_text (&self->routines, &name, self->scratch);
  if (function != PP_NONE)
    return function;
  function = self->functions->len;
  Function added = { pp_spellings_add (&self->routines, name, PP_NO_SPAN, function), PP_NONE, function, 1, PP_NONE };
  g_array_append_val (self->functions, added);
  return function;
}

#define PATH_KEY(parent, leaf) ((PpSpan){ (const char *)(const guint[]){ (parent), (leaf) }, 2 * sizeof (guint) })

static guint
intern_path (PpNames *self, guint parent, guint leaf)
{
  guint function = pp_spellings_find (&self->paths, PATH_KEY (parent, leaf), PP_NO_SPAN);
  if (function != PP_NONE)
    return function;

  Function added = { NULL, parent, leaf, get_function (self, parent)->depth + 1, PP_NONE };
  self->too_deep |= added.depth > PP_MAX_PATH_DEPTH;
  if (self->too_deep)
    return parent;
  pp_spellings_add (&self->paths, PATH_KEY (parent, leaf), PP_NO_SPAN, self->functions->len);
  g_array_append_val (self->functions, added);
  return self->functions->len - 1;
}

static PpSpan
limit_length (PpNames *self, PpSpan name)
{
  self->too_long |= name.length > PP_MAX_NAME_LENGTH;
  return self->too_long ? PP_NO_SPAN : name;
}

static gboolean
is_padded (PpSpan name)
{
  return name.length > 0 && name.data[name.length - 1] == ' ';
}

static guint
join_groups (PpNames *self, guint function, PpSpan groups)
{
  guint *list = &get_function (self, function)->groups;
  *list = pp_groups_unite (self->groups, *list, limit_length (self, groups));
  return function;
}

guint
pp_names_add_function (PpNames *self, PpSpan name, PpSpan groups)
{
  name = limit_length (self, name);
  guint function = PP_NONE;
  for (gboolean more = TRUE; more;)
    {
      PpSpan element;
      more = take_element (&name, &element) && !self->too_deep;
      guint leaf = intern_routine (self, element);
      function = function == PP_NONE ? leaf : intern_path (self, function, leaf);
    }
  get_function (self, function)->padded |= is_padded (name);
  return join_groups (self, function, groups);
}

guint
pp_names_add_path (PpNames *self, guint parent, guint leaf, PpSpan groups)
{
  /* A routine's name from another tool can hold an arrow, and so turn out to be a path itself. */
  g_autoptr (GArray) inner = get_function (self, leaf)->depth > 1 ? g_array_new (FALSE, FALSE, sizeof (guint)) : NULL;
  for (guint part = get_function (self, leaf)->parent; part != PP_NONE; part = get_function (self, part)->parent)
    g_array_append_val (inner, get_function (self, part)->leaf);
  for (guint i = inner != NULL ? inner->len : 0; i > 0; i--)
    parent = intern_path (self, parent, g_array_index (inner, guint, i - 1));
  return join_groups (self, intern_path (self, parent, get_function (self, leaf)->leaf), groups);
}

guint
pp_names_add_event (PpNames *self, PpSpan name)
{
  name = limit_length (self, name);
  gboolean padded = is_padded (name);
  guint event = find_text (&self->by_event, &name, self->scratch);
  if (event == PP_NONE)
    {
      event = self->events->len;
      Event added = { pp_spellings_add (&self->by_event, name, PP_NO_SPAN, event) };
      g_array_append_val (self->events, added);
    }
  g_array_index (self->events, Event, event).padded |= padded;
  return event;
}

guint
pp_names_get_n_functions (const PpNames *self)
{
  return self->functions->len;
}

guint
pp_names_get_n_events (const PpNames *self)
{
  return self->events->len;
}

gboolean
pp_names_check (const PpNames *self, GError **error)
{
  if (self->too_long)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("A name is longer than the limit of %u MiB"),
                    (guint)(PP_MAX_NAME_LENGTH >> 20));
  if (self->too_deep)
    return pp_fail (error, PP_ERROR_DAMAGED, _ ("A call path is deeper than the limit of %d calls"), PP_MAX_PATH_DEPTH);
  return TRUE;
}

void
pp_numbering_init (PpNumbering *self, guint n_provisional)
{
  *self = (PpNumbering){ pp_none_new (n_provisional), g_new (guint, MAX (n_provisional, 1)), 0 };
}

void
pp_numbering_clear (PpNumbering *self)
{
  g_free (self->final);
  g_free (self->order);
}

static const PpRoutine *
make_routine (const PpNames *self, const char *name, const guint *groups, PpArena *arena)
{
  g_autoptr (GPtrArray) group_names = g_ptr_array_new ();
  for (; *groups != PP_NONE; groups++)
    g_ptr_array_add (group_names, pp_groups_get_names (self->groups)->pdata[*groups]);
  g_ptr_array_add (group_names, NULL);

  PpRoutine *routine = pp_arena_new (arena, PpRoutine, 1);
  pp_routine_parse (routine, name, (const char *const *)group_names->pdata, arena);
  return routine;
}

static void
publish_functions (PpNames *self, const PpNumbering *numbering, PpTrial *trial)
{
  trial->n_functions = numbering->n;
  trial->functions = pp_arena_new (&trial->arena, PpFunction, numbering->n);
  for (guint f = 0; f < numbering->n; f++)
    {
      const Function *given = get_function (self, numbering->order[f]);
      PpFunction *function = &trial->functions[f];
      *function = (PpFunction){ .groups = pp_groups_resolve (self->groups, given->groups, &trial->arena),
                                .parent = given->depth > 1 ? numbering->final[given->parent] : PP_NONE,
                                .leaf = numbering->final[given->leaf],
                                .depth = given->depth,
                                .padded = given->padded };
      if (given->depth == 1)
        function->routine = make_routine (self, given->name, function->groups, &trial->arena);
    }

  for (guint f = 0; f < numbering->n; f++)
    {
      PpFunction *function = &trial->functions[f];
      function->routine = trial->functions[function->leaf].routine;
      function->layer = function->depth > 1 ? PP_LAYER_PATHS : pp_kind_get_layer (function->routine->kind);
      if (f < trial->n_measured)
        trial->layers |= function->layer;
    }
}

void
pp_names_publish (PpNames *self, PpNumbering *functions, const PpNumbering *events, PpTrial *trial)
{
  trial->n_measured = functions->n;
  for (guint f = 0; f < functions->n; f++)
    {
      const Function *function = get_function (self, functions->order[f]);
      pp_numbering_add (functions, function->leaf);
      if (function->parent != PP_NONE)
        pp_numbering_add (functions, function->parent);
    }
  publish_functions (self, functions, trial);

  const GPtrArray *groups = pp_groups_get_names (self->groups);
  trial->n_groups = groups->len;
  trial->groups = pp_arena_copy (&trial->arena, groups->pdata, groups->len * sizeof (char *));

  trial->n_events = events->n;
  trial->events = pp_arena_new (&trial->arena, const char *, events->n);
  trial->padded_events = pp_arena_new (&trial->arena, guint8, events->n);
  for (guint e = 0; e < events->n; e++)
    {
      const Event *event = &g_array_index (self->events, Event, events->order[e]);
      trial->events[e] = event->name;
      trial->padded_events[e] = event->padded;
    }

  self->final = pp_arena_copy (&trial->arena, functions->final, self->functions->len * sizeof (guint));
  self->final_events = pp_arena_copy (&trial->arena, events->final, self->events->len * sizeof (guint));
  g_clear_pointer (&self->functions, g_array_unref);
  g_clear_pointer (&self->groups, pp_groups_free);
}

guint
pp_names_find_function (const PpNames *self, const char *name)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  PpSpan rest = pp_span (name);
  guint function = PP_NONE;
  for (gboolean more = TRUE; more;)
    {
      PpSpan element;
      more = take_element (&rest, &element);
      guint leaf = find_text (&self->routines, &element, scratch);
      function = function == PP_NONE ? leaf : pp_spellings_find (&self->paths, PATH_KEY (function, leaf), PP_NO_SPAN);
      if (function == PP_NONE)
        return PP_NONE;
    }
  return self->final[function];
}

guint
pp_names_find_event (const PpNames *self, const char *name)
{
  guint event = pp_spellings_find (&self->by_event, pp_span (name), PP_NO_SPAN);
  return event != PP_NONE ? self->final_events[event] : PP_NONE;
}
