/* What is remembered between starts: a key file, paraprof/settings.ini in the user's configuration folder.
 *
 * Each change is written at once, into the file as it then is, so unknown keys, comments and the changes of other
 * running copies survive. If it cannot be written it lasts until the program ends. For the main thread only. */
#pragma once

#include "model/base.h"

typedef struct PpSettings PpSettings;

/* The user's own. */
PpSettings *pp_settings_get_default (void);
PpSettings *pp_settings_new (const char *path);
void pp_settings_free (PpSettings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpSettings, pp_settings_free)

/* @fallback stands in for a key that is missing or of another type. */
int pp_settings_get_int (PpSettings *self, const char *group, const char *key, int fallback);
gboolean pp_settings_get_boolean (PpSettings *self, const char *group, const char *key, gboolean fallback);
char *pp_settings_dup_string (PpSettings *self, const char *group, const char *key, const char *fallback);
/* Empty for a missing key. */
char **pp_settings_dup_list (PpSettings *self, const char *group, const char *key);

void pp_settings_set_int (PpSettings *self, const char *group, const char *key, int value);
void pp_settings_set_boolean (PpSettings *self, const char *group, const char *key, gboolean value);
void pp_settings_set_string (PpSettings *self, const char *group, const char *key, const char *value);
/* Puts @item first in a list, once, and keeps at most @limit items. */
void pp_settings_push_item (PpSettings *self, const char *group, const char *key, const char *item, guint limit);
void pp_settings_remove_item (PpSettings *self, const char *group, const char *key, const char *item);
