/* Reads a routine's kind, source position and short name out of its name. */

#include "model/cube/trial-private.h"

#include "model/text.h"

static const struct
{
  const char *prefix;
  PpKind kind;
} tags[] = {
  { "[SAMPLE] ", PP_KIND_SAMPLE }, { "[CONTEXT] ", PP_KIND_CONTEXT }, { "[INTERMEDIATE] ", PP_KIND_CONTEXT },
  { "[UNWIND] ", PP_KIND_UNWIND }, { "[SUMMARY] ", PP_KIND_SUMMARY }, { "[CALLSITE] ", PP_KIND_SUBSET },
  { "Loop: ", PP_KIND_LOOP },
};

static PpKind
find_kind (const char *name, const char *const *groups)
{
  if (g_strv_contains (groups, "TAU_PARAM") || (strstr (name, "[ <") != NULL && strstr (name, "> = <") != NULL))
    return PP_KIND_SUBSET;
  for (guint i = 0; i < G_N_ELEMENTS (tags); i++)
    if (g_str_has_prefix (name, tags[i].prefix))
      return tags[i].kind;
  if (g_strv_contains (groups, "KERNEL_GROUPS"))
    return PP_KIND_SUMMARY;
  for (const char *const *group = groups; *group != NULL; group++)
    if (g_str_equal (*group, "TAU_KERNEL_MERGE") || g_str_equal (*group, PP_GROUP_LINUX_KERNEL)
        || g_str_has_prefix (*group, "KTAU_"))
      return PP_KIND_KERNEL;
  return g_strv_contains (groups, "TAU_PHASE") ? PP_KIND_PHASE : PP_KIND_TIMER;
}

PpLayer
pp_kind_get_layer (PpKind kind)
{
  switch (kind)
    {
    case PP_KIND_TIMER:
    case PP_KIND_LOOP:
    case PP_KIND_PHASE:
      return PP_LAYER_TIMERS;
    case PP_KIND_KERNEL:
      return PP_LAYER_KERNEL;
    case PP_KIND_SAMPLE:
      return PP_LAYER_SAMPLES;
    default:
      return PP_LAYER_OTHER;
    }
}

/* The ways to write a source position: what opens it, ends its file, comes before its last line, and closes it. */
static const struct
{
  const char *open, *after_file, *before_end_line, *close;
} positions[] = {
  { "[{", "}", "}-{", "}]" },                    /* [{file} {1,2}-{3,4}], [{file} {1}], [{file}] */
  { "[OpenMP location: file:", " <", ",", "]" }, /* [OpenMP location: file:F <1, 3>] */
  { "[file:", " line:", NULL, "]" },             /* [file:F line:1] */
  { " @", ":", NULL, "" },                       /* !$omp for @file:1 */
};

static guint
read_line_number (const char *text)
{
  guint64 line = text != NULL ? g_ascii_strtoull (text + strspn (text, " {},-"), NULL, 10) : 0;
  return line < G_MAXINT ? line : 0;
}

/* Cuts a position out of @plain. Of several, as a call site has, the last is the routine's own. */
static gboolean
take_position (PpRoutine *routine, GString *plain, guint style, PpArena *arena)
{
  const char *start = g_strrstr (plain->str, positions[style].open);
  gboolean to_the_end = *positions[style].close == '\0';
  if (start == NULL || (to_the_end && !g_str_has_prefix (plain->str, "!$omp")))
    return FALSE;
  const char *inside = start + strlen (positions[style].open);
  const char *close = to_the_end ? strchr (inside, '\0') : strstr (inside, positions[style].close);
  if (close == NULL)
    return FALSE;

  g_autofree char *file = g_strndup (inside, close - inside);
  char *numbers = strstr (file, positions[style].after_file);
  if (numbers != NULL)
    {
      *numbers = '\0';
      numbers += strlen (positions[style].after_file);
      const char *before_end_line = positions[style].before_end_line;
      routine->line = strstr (numbers, "{-") == NULL ? read_line_number (numbers) : 0;
      routine->end_line = before_end_line != NULL ? read_line_number (strstr (numbers, before_end_line)) : 0;
      routine->end_line = routine->line > 0 ? MAX (routine->line, routine->end_line) : 0;
    }
  if (*g_strstrip (file) != '\0' && !g_str_equal (file, "(unknown)") && !g_str_equal (file, "UNKNOWN"))
    routine->file = pp_arena_copy_text (arena, file);

  close += strlen (positions[style].close);
  while (start > plain->str && start[-1] == ' ')
    start--;
  g_string_erase (plain, start - plain->str, close - start);
  return TRUE;
}

/* The "(" of the parameter list, if @name is a C or C++ signature. */
static const char *
find_parameters (const char *name, gboolean has_position)
{
  const char *close = strrchr (name, ')');
  if (close == NULL)
    return NULL;
  const char *tail = close + 1;
  if (g_str_has_prefix (tail, " const"))
    tail += strlen (" const");
  gboolean marked_as_c = g_str_has_prefix (tail, " C") && (tail[2] == '\0' || tail[2] == ' ');
  tail += marked_as_c ? strlen (" C") : 0;
  if (*tail != '\0' && !g_str_has_prefix (tail, " ["))
    return NULL;

  int depth = 0;
  for (const char *at = close; at > name; at--)
    {
      depth += (*at == ')') - (*at == '(');
      if (depth > 0)
        continue;
      /* "MPI_Barrier()" is short as it is, and "stage (2)" or "solve(1)" is a label. */
      gboolean is_bare = at + 1 == close && !marked_as_c && !has_position;
      return at[-1] == ' ' || g_ascii_isdigit (at[1]) || is_bare ? NULL : at;
    }
  return NULL;
}

/* Appends a signature's name, up to @end, without the return type and with template arguments folded. */
static void
append_qualified_name (GString *out, const char *at, const char *end)
{
  gsize start = out->len;
  for (int depth = 0; at < end; at++)
    {
      if (depth == 0 && g_str_has_prefix (at, "operator") && !g_ascii_isalnum (at[8]) && at[8] != '_')
        {
          g_string_append_len (out, at, end - at);
          return;
        }
      if (*at == '<' && depth++ == 0)
        g_string_append (out, "<…>");
      else if (*at == '>' && depth > 0)
        depth--;
      else if (depth == 0 && g_str_has_prefix (at, "(anonymous namespace)::"))
        at += strlen ("(anonymous namespace)::") - 1;
      else if (depth == 0 && strchr (" *&", *at) != NULL)
        g_string_truncate (out, start);
      else if (depth == 0)
        g_string_append_c (out, *at);
    }
}

/* The end of what says the kind of a name: "[SAMPLE] ", "Loop: ", "OpenMP_PARALLEL_REGION: [OPENMP] ". */
static const char *
skip_tags (const char *name)
{
  for (;;)
    {
      gsize word = strcspn (name, " (<");
      if (word == 0 || name[word] != ' ' || !(name[word - 1] == ':' || (name[0] == '[' && name[word - 1] == ']')))
        return name;
      name += word + 1;
    }
}

static char *
shorten (const PpRoutine *routine, gboolean has_position)
{
  const char *name = skip_tags (routine->plain_name);
  GString *out = g_string_new_len (routine->plain_name, name - routine->plain_name);
  /* After "OpenMP_PARALLEL_REGION: " it says nothing. */
  g_string_replace (out, ": [OPENMP] ", ": ", 1);
  const char *call_site = routine->kind == PP_KIND_UNWIND ? g_strrstr (name, "[@] ") : NULL;
  if (call_site != NULL)
    name = call_site + strlen ("[@] ");

  const char *parameters = find_parameters (name, has_position);
  gsize tags_length = out->len;
  if (parameters != NULL)
    append_qualified_name (out, name, parameters);
  const char *remarks = out->len > tags_length ? strstr (strrchr (name, ')'), " [") : NULL;
  if (out->len == tags_length)
    g_string_append (out, name);

  /* These come many to a routine, and only the line tells them apart. */
  gboolean is_part = routine->kind == PP_KIND_SAMPLE || strstr (out->str, "Loop: ") != NULL
                     || strstr (routine->name, "OpenMP") != NULL || g_str_has_prefix (name, "!$omp");
  if (g_str_has_prefix (name, "!$omp") && routine->line > 0 && routine->file != NULL)
    g_string_append_printf (out, " @%s", routine->file);
  if (is_part && routine->line > 0)
    g_string_append_printf (out, ":%u", routine->line);
  if (remarks != NULL)
    g_string_append (out, remarks);
  return g_string_free (out, FALSE);
}

static const char *
share_or_copy (const char *text, const char *known, PpArena *arena)
{
  return *text == '\0' || g_str_equal (text, known) ? known : pp_arena_copy_text (arena, text);
}

void
pp_routine_parse (PpRoutine *routine, const char *name, const char *const *groups, PpArena *arena)
{
  *routine = (PpRoutine){ .name = name, .kind = find_kind (name, groups) };

  g_autoptr (GString) plain = g_string_new (name);
  gboolean has_position = FALSE;
  for (guint style = 0; style < G_N_ELEMENTS (positions) && !has_position; style++)
    has_position = take_position (routine, plain, style, arena);
  routine->plain_name = share_or_copy (plain->str, name, arena);

  g_autofree char *short_name = shorten (routine, has_position);
  routine->short_name = share_or_copy (short_name, routine->plain_name, arena);
}
