/* The runs that were opened last. */
#pragma once

#include <gtk/gtk.h>

/* Remembers @paths, unless they were only the parts of fewer trials. None stands for the current folder. */
void pp_recent_add (const char *const *paths, guint n_trials);
/* The one menu of them, which keeps itself up to date. */
GMenuModel *pp_recent_get_menu (void);

/* The newest first. */
GStrv pp_recent_dup_paths (void);
/* The folder that holds one of them, to be shown. */
char *pp_recent_dup_folder (const char *path);
/* What the action "win.open-paths" takes to open it. */
GVariant *pp_recent_new_target (const char *path);
