#include "app/panes/settings/settings.h"

#include <errno.h>
#include <glib/gstdio.h>

/* Rises when a key changes its meaning. A file of a later version keeps its number. */
#define VERSION 1

struct PpSettings
{
  char *path;
  GKeyFile *values;
  gboolean damaged; /* the file is there, but is no key file that we can read */
  gboolean unsaved; /* @values has changes that the file lacks */
};

static void
load (PpSettings *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GKeyFile) values = g_key_file_new ();
  gboolean loaded
      = g_key_file_load_from_file (values, self->path, G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS, &error);
  self->damaged = !loaded && g_file_test (self->path, G_FILE_TEST_IS_REGULAR);
  if (!loaded)
    return;
  g_key_file_unref (self->values);
  self->values = g_steal_pointer (&values);
}

static gboolean
set_damaged_file_aside (PpSettings *self, GError **error)
{
  g_autofree char *aside = g_strconcat (self->path, ".damaged-XXXXXX", NULL);
  int descriptor = g_mkstemp (aside);
  if (descriptor < 0 || !g_close (descriptor, NULL) || g_rename (self->path, aside) != 0)
    return pp_fail (error, PP_ERROR_FAILED, "%s: %s", self->path, g_strerror (errno));
  g_message (_ ("The settings could not be read. They were kept as %s."), aside);
  self->damaged = FALSE;
  return TRUE;
}

static gboolean
write_file (PpSettings *self, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return pp_fail (error, PP_ERROR_FAILED, "%s: %s", folder, g_strerror (errno));
  if (self->damaged && !set_damaged_file_aside (self, error))
    return FALSE;

  /* People link their configuration files to a repository; the link must stay. */
  g_autofree char *target = realpath (self->path, NULL);
  return g_key_file_save_to_file (self->values, target != NULL ? target : self->path, error);
}

static GKeyFile *
begin_change (PpSettings *self)
{
  if (!self->unsaved)
    load (self);
  if (!g_key_file_has_key (self->values, "file", "version", NULL))
    g_key_file_set_integer (self->values, "file", "version", VERSION);
  return self->values;
}

static void
end_change (PpSettings *self)
{
  g_autoptr (GError) error = NULL;
  gboolean written = write_file (self, &error);
  if (!written && !self->unsaved)
    g_message (_ ("Settings will not be remembered: %s"), error->message);
  self->unsaved = !written;
}

PpSettings *
pp_settings_new (const char *path)
{
  PpSettings *self = g_new0 (PpSettings, 1);
  self->path = g_strdup (path);
  self->values = g_key_file_new ();
  load (self);
  return self;
}

void
pp_settings_free (PpSettings *self)
{
  g_key_file_unref (self->values);
  g_free (self->path);
  g_free (self);
}

PpSettings *
pp_settings_get_default (void)
{
  static PpSettings *settings;
  g_autofree char *path = g_build_filename (g_get_user_config_dir (), "paraprof", "settings.ini", NULL);
  /* The folder changes from one test to the next. */
  if (settings != NULL && !g_str_equal (settings->path, path))
    g_clear_pointer (&settings, pp_settings_free);
  if (settings == NULL)
    settings = pp_settings_new (path);
  return settings;
}

int
pp_settings_get_int (PpSettings *self, const char *group, const char *key, int fallback)
{
  g_autoptr (GError) error = NULL;
  int value = g_key_file_get_integer (self->values, group, key, &error);
  return error == NULL ? value : fallback;
}

gboolean
pp_settings_get_boolean (PpSettings *self, const char *group, const char *key, gboolean fallback)
{
  g_autoptr (GError) error = NULL;
  gboolean value = g_key_file_get_boolean (self->values, group, key, &error);
  return error == NULL ? value : fallback;
}

char *
pp_settings_dup_string (PpSettings *self, const char *group, const char *key, const char *fallback)
{
  char *value = g_key_file_get_string (self->values, group, key, NULL);
  return value != NULL ? value : g_strdup (fallback);
}

char **
pp_settings_dup_list (PpSettings *self, const char *group, const char *key)
{
  char **items = g_key_file_get_string_list (self->values, group, key, NULL, NULL);
  return items != NULL ? items : g_new0 (char *, 1);
}

void
pp_settings_set_int (PpSettings *self, const char *group, const char *key, int value)
{
  g_key_file_set_integer (begin_change (self), group, key, value);
  end_change (self);
}

void
pp_settings_set_boolean (PpSettings *self, const char *group, const char *key, gboolean value)
{
  g_key_file_set_boolean (begin_change (self), group, key, value);
  end_change (self);
}

void
pp_settings_set_string (PpSettings *self, const char *group, const char *key, const char *value)
{
  g_key_file_set_string (begin_change (self), group, key, value);
  end_change (self);
}

/* Writes a list anew: @item first if @keep, then the others, up to @limit in all. */
static void
rewrite_list (PpSettings *self, const char *group, const char *key, const char *item, gboolean keep, guint limit)
{
  GKeyFile *values = begin_change (self);
  g_auto (GStrv) old = pp_settings_dup_list (self, group, key);
  g_autofree const char **items = g_new0 (const char *, g_strv_length (old) + 2);
  guint n = 0;
  if (keep)
    items[n++] = item;
  for (guint i = 0; old[i] != NULL && n < limit; i++)
    if (!g_str_equal (old[i], item))
      items[n++] = old[i];
  g_key_file_set_string_list (values, group, key, items, n);
  end_change (self);
}

void
pp_settings_push_item (PpSettings *self, const char *group, const char *key, const char *item, guint limit)
{
  /* One item that is not UTF-8, such as an odd file name, would make the whole list unreadable. */
  if (g_utf8_validate (item, -1, NULL))
    rewrite_list (self, group, key, item, TRUE, limit);
}

void
pp_settings_remove_item (PpSettings *self, const char *group, const char *key, const char *item)
{
  rewrite_list (self, group, key, item, FALSE, G_MAXUINT);
}
