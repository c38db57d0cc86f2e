#include "cli/line/arguments.h"

#include "model/text.h"

struct PpArguments
{
  GHashTable *values; /* option name -> GPtrArray of strings, ending with NULL */
  GPtrArray *given;   /* the names of the options, in the order of the line */
  GPtrArray *paths;   /* ends with NULL */
};

typedef struct
{
  PpArguments *result;
  const GPtrArray *options;
  const char *const *next; /* the words not yet taken */
} Parser;

static GPtrArray *
new_words (void)
{
  GPtrArray *words = g_ptr_array_new ();
  g_ptr_array_add (words, NULL);
  return words;
}

static void
add_word (GPtrArray *words, const char *word)
{
  g_ptr_array_insert (words, (int)words->len - 1, (gpointer)word);
}

void
pp_options_add (GPtrArray *options, const PpOption *list)
{
  for (; list != NULL && list->name != NULL; list++)
    g_ptr_array_add (options, (gpointer)list);
}

gboolean
pp_option_takes_file (const PpOption *self)
{
  return self->value != NULL && g_str_has_prefix (self->value, "FILE");
}

/* By @name, or if that is NULL by @letter. */
static const PpOption *
find_option (const Parser *self, const char *name, char letter)
{
  for (guint i = 0; i < self->options->len; i++)
    {
      const PpOption *option = g_ptr_array_index (self->options, i);
      if (name != NULL ? g_str_equal (option->name, name) : option->letter == letter)
        return option;
    }
  return NULL;
}

static char *
dup_name (const char *text)
{
  return g_strndup (text, strcspn (text, "="));
}

/* The name of the option that @word is likely a slip for, or NULL. */
static const char *
find_nearest (const Parser *self, const char *word)
{
  g_autoptr (GPtrArray) names = new_words ();
  for (guint i = 0; i < self->options->len; i++)
    add_word (names, ((const PpOption *)g_ptr_array_index (self->options, i))->name);

  g_autofree char *name = dup_name (word + strspn (word, "-"));
  return strlen (name) > 2 ? pp_text_find_nearest (name, (const char *const *)names->pdata) : NULL;
}

static gboolean
fail_unknown (const Parser *self, const char *word, GError **error)
{
  const char *nearest = find_nearest (self, word);
  if (nearest != NULL)
    return pp_fail (error, PP_ERROR_USAGE, _ ("There is no option %s. Did you mean --%s?"), word, nearest);
  return pp_fail (error, PP_ERROR_USAGE, _ ("There is no option %s. See %s --help."), word, g_get_prgname ());
}

/* "--pack --overwrite" and "--pack -w" lack a file; they do not name one. */
static gboolean
can_be_value (const PpOption *option, const char *word)
{
  return word != NULL && !g_str_has_prefix (word, pp_option_takes_file (option) ? "-" : "--");
}

/* @attached is the value within the option's own word, or NULL. */
static gboolean
take_option (Parser *self, const PpOption *option, const char *attached, GError **error)
{
  const char *value = attached;
  if (option->value == NULL && attached != NULL)
    return pp_fail (error, PP_ERROR_USAGE, _ ("--%s takes no value."), option->name);
  if (option->value != NULL && value == NULL && can_be_value (option, *self->next))
    value = *self->next++;
  if (option->value != NULL && value == NULL)
    return pp_fail (error, PP_ERROR_USAGE, _ ("--%s needs a value: --%s %s"), option->name, option->name,
                    option->value);

  g_ptr_array_add (self->result->given, (gpointer)option->name);
  if (!pp_arguments_has (self->result, option->name))
    g_hash_table_insert (self->result->values, (gpointer)option->name, new_words ());
  add_word (g_hash_table_lookup (self->result->values, option->name), value != NULL ? value : "");
  return TRUE;
}

static gboolean
take_name (Parser *self, const char *word, GError **error)
{
  g_autofree char *name = dup_name (word + 2);
  const PpOption *option = find_option (self, name, 0);
  if (option == NULL)
    return fail_unknown (self, word, error);
  const char *equals = strchr (word, '=');
  return take_option (self, option, equals != NULL ? equals + 1 : NULL, error);
}

static gboolean
take_letters (Parser *self, const char *word, GError **error)
{
  /* Read as letters, "-table" or "-tabel" would write a file called "able" or "abel". */
  g_autofree char *name = dup_name (word + 1);
  if (find_option (self, name, 0) != NULL)
    return fail_unknown (self, word, error);

  for (const char *letter = word + 1; *letter != '\0'; letter++)
    {
      const PpOption *option = find_option (self, NULL, *letter);
      if (option == NULL || (option->value != NULL && g_ascii_isalpha (letter[1]) && find_nearest (self, word) != NULL))
        return fail_unknown (self, word, error);
      if (option->value != NULL)
        return take_option (self, option, letter[1] != '\0' ? letter + 1 : NULL, error);
      if (!take_option (self, option, NULL, error))
        return FALSE;
    }
  return TRUE;
}

/* Word processors turn hyphens into dashes, and guides print options so. Returns what follows the dashes
 * of such a word, and NULL for any other. */
static const char *
skip_typographic_dashes (const char *word)
{
  static const char *const dashes[] = { "-", "‐", "‑", "–", "—", "−" };
  const char *rest = word;
  for (guint i = 0; i < G_N_ELEMENTS (dashes);)
    if (g_str_has_prefix (rest, dashes[i]))
      {
        rest += strlen (dashes[i]);
        i = 0;
      }
    else
      i++;
  return rest > word + strspn (word, "-") ? rest : NULL;
}

static gboolean
take_word (Parser *self, const char *word, GError **error)
{
  const char *name = skip_typographic_dashes (word);
  if (name != NULL && !g_file_test (word, G_FILE_TEST_EXISTS))
    return pp_fail (error, PP_ERROR_USAGE,
                    _ ("“%s” has an en dash or a similar sign for a hyphen, as text copied from a guide often does. "
                       "Type it again: %s%s"),
                    word, strlen (name) > 1 ? "--" : "-", name);
  if (g_str_has_prefix (word, "--"))
    return take_name (self, word, error);
  if (word[0] == '-' && word[1] != '\0')
    return take_letters (self, word, error);
  add_word (self->result->paths, word);
  return TRUE;
}

PpArguments *
pp_arguments_parse (const char *const *words, const GPtrArray *options, GError **error)
{
  g_autoptr (PpArguments) self = g_new (PpArguments, 1);
  self->values = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  self->given = g_ptr_array_new ();
  self->paths = new_words ();

  Parser parser = { self, options, words };
  gboolean only_paths = FALSE;
  while (*parser.next != NULL)
    {
      const char *word = *parser.next++;
      if (only_paths)
        add_word (self->paths, word);
      else if (g_str_equal (word, "--"))
        only_paths = TRUE;
      else if (!take_word (&parser, word, error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

void
pp_arguments_free (PpArguments *self)
{
  g_hash_table_unref (self->values);
  g_ptr_array_unref (self->given);
  g_ptr_array_unref (self->paths);
  g_free (self);
}

const char *const *
pp_arguments_get_paths (const PpArguments *self)
{
  return (const char *const *)self->paths->pdata;
}

gboolean
pp_arguments_has (const PpArguments *self, const char *name)
{
  return g_hash_table_contains (self->values, name);
}

const char *
pp_arguments_get (const PpArguments *self, const char *name)
{
  const GPtrArray *values = g_hash_table_lookup (self->values, name);
  return values != NULL ? g_ptr_array_index (values, values->len - 2) : NULL;
}

const char *const *
pp_arguments_get_all (const PpArguments *self, const char *name)
{
  const GPtrArray *values = g_hash_table_lookup (self->values, name);
  return values != NULL ? (const char *const *)values->pdata : NULL;
}

guint
pp_arguments_find_last (const PpArguments *self, const char *const *names)
{
  for (guint i = self->given->len; i-- > 0;)
    for (guint n = 0; names[n] != NULL; n++)
      if (g_str_equal (names[n], g_ptr_array_index (self->given, i)))
        return n;
  return PP_NONE;
}

gboolean
pp_arguments_get_amount (const PpArguments *self, const char *name, double *amount, GError **error)
{
  const char *text = pp_arguments_get (self, name);
  if (text == NULL)
    return TRUE;
  char *end;
  *amount = g_ascii_strtod (text, &end);
  return (end > text && *end == '\0' && *amount >= 0)
         || pp_fail (error, PP_ERROR_USAGE, _ ("--%s takes a number, not “%s”."), name, text);
}

gboolean
pp_arguments_get_count (const PpArguments *self, const char *name, guint min, guint max, guint *count, GError **error)
{
  const char *text = pp_arguments_get (self, name);
  guint64 number = *count;
  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, min, max, &number, NULL))
    return pp_fail (error, PP_ERROR_USAGE, _ ("--%s takes a whole number from %u to %u, not “%s”."), name, min, max,
                    text);
  *count = number;
  return TRUE;
}

gboolean
pp_arguments_get_choice (const PpArguments *self, const char *name, const char *const *choices, guint *choice,
                         GError **error)
{
  const char *text = pp_arguments_get (self, name);
  if (text == NULL)
    return TRUE;
  for (guint i = 0; choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (choices[i], text) == 0)
      {
        *choice = i;
        return TRUE;
      }

  g_autofree char *list = g_strjoinv (", ", (char **)choices);
  return pp_fail (error, PP_ERROR_USAGE, _ ("--%s cannot be “%s”. The choices are: %s"), name, text, list);
}
