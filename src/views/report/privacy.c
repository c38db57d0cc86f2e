#include "views/report/privacy.h"

/* The patterns take time by the square of the length, and no page shows this much of one text. */
#define MAX_LENGTH 4096
/* What a file name is made of, in text where brackets, quotes and blanks set paths off. */
#define NAME "[^\\s/\\\\\"'`“”<>{}()\\[\\]=,;:|]"
#define SLASH "[/\\\\]"
/* A relative path counts if its file has an ending, which tells "src/a.c" from "I/O" and "MFLOP/s". */
#define FOLDERS                                                                                                        \
  "(?<![\\w)])(?:~" NAME "*+|\\.\\.?|[A-Z]:)?" SLASH "++(?:" NAME "++" SLASH "++)++"                                   \
  "|(?<!" NAME ")(?:" NAME "++" SLASH "++)++(?=" NAME "+?\\.[A-Za-z])"
#define HOME "(?:/(?:home\\w*|Users)/|(?<!\\S)~)(" NAME "{2,})"

struct PpPrivacy
{
  GRegex *folders, *home;
  GHashTable *users;
  GHashTable *spaced; /* folders with blanks in their names, which no pattern could tell from the words around */
};

PpPrivacy *
pp_privacy_new (void)
{
  PpPrivacy *self = g_new (PpPrivacy, 1);
  *self = (PpPrivacy){ g_regex_new (FOLDERS, 0, 0, NULL), g_regex_new (HOME, 0, 0, NULL),
                       g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return self;
}

void
pp_privacy_free (PpPrivacy *self)
{
  g_regex_unref (self->folders);
  g_regex_unref (self->home);
  g_hash_table_unref (self->users);
  g_hash_table_unref (self->spaced);
  g_free (self);
}

static gboolean
names_user (const char *key)
{
  static const char *const keys[] = { "username", "user", "user name", "logname", "slurm_job_user", NULL };
  g_autofree char *folded = g_ascii_strdown (key, -1);
  return g_strv_contains (keys, folded);
}

static void
learn_attribute (PpPrivacy *self, const PpAttribute *attribute)
{
  const char *value = attribute->value;
  /* "root" is nobody's own name, and is a common word in those of routines. */
  if (names_user (attribute->key) && *value != '\0' && !g_str_equal (value, "root"))
    g_hash_table_add (self->users, g_strdup (value));

  g_autoptr (GMatchInfo) match = NULL;
  if (g_regex_match (self->home, value, 0, &match))
    g_hash_table_add (self->users, g_match_info_fetch (match, 1));

  if (*value != '/')
    return;
  /* Up to the end of each part that has a blank, so that the rest is an ordinary path. */
  for (const char *blank = strchr (value, ' '); blank != NULL; blank = strchr (strchrnul (blank, '/'), ' '))
    g_hash_table_add (self->spaced, g_strndup (value, strchrnul (blank, '/') - value));
}

void
pp_privacy_learn (PpPrivacy *self, const PpTrial *trial)
{
  guint n;
  const PpAttribute *const *attributes = pp_trial_get_metadata (trial, &n);
  for (guint i = 0; i < n; i++)
    learn_attribute (self, attributes[i]);
  if (pp_trial_get_n_threads (trial) == 0)
    return;
  attributes = pp_trial_get_thread_metadata (trial, 0, &n);
  for (guint i = 0; i < n; i++)
    learn_attribute (self, attributes[i]);
}

static void
replace_word (GString *text, const char *word, const char *replacement)
{
  gsize length = strlen (word), from = 0;
  for (const char *at; (at = strstr (text->str + from, word)) != NULL;)
    {
      gssize start = at - text->str;
      from = start + 1;
      if ((start > 0 && g_ascii_isalpha (at[-1])) || g_ascii_isalpha (at[length]))
        continue;
      g_string_insert (g_string_erase (text, start, (gssize)length), start, replacement);
      from = start + strlen (replacement);
    }
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  return (strlen (a) < strlen (b)) - (strlen (a) > strlen (b));
}

/* Longest first, since one may hold another. */
static void
replace_words (GString *text, GHashTable *words, const char *replacement)
{
  g_autoptr (GList) sorted = g_list_sort (g_hash_table_get_keys (words), compare_lengths);
  for (const GList *word = sorted; word != NULL; word = word->next)
    replace_word (text, word->data, replacement);
}

char *
pp_privacy_dup_public (const PpPrivacy *self, const char *text)
{
  g_autoptr (GString) plain = g_string_new (text);
  if (plain->len > MAX_LENGTH)
    g_string_append (g_string_truncate (plain, g_utf8_prev_char (text + MAX_LENGTH) - text), "…");
  replace_words (plain, self->spaced, "/…/…");
  g_autofree char *homeless = g_regex_replace_literal (self->home, plain->str, -1, 0, "/…/…", 0, NULL);
  g_autofree char *bare
      = homeless != NULL ? g_regex_replace_literal (self->folders, homeless, -1, 0, "", 0, NULL) : NULL;
  GString *public = g_string_new (bare != NULL ? bare : "…");
  replace_words (public, self->users, "user");
  return g_string_free (public, FALSE);
}
