/* The runs that were opened last, and the start page that lists them. */
#pragma once

#include <gtk/gtk.h>

/* Remembers @paths, unless they were only the parts of fewer trials. None stands for the current folder. */
void pp_recent_add (const char *const *paths, guint n_trials);
/* The one menu of them, which keeps itself up to date. */
GMenuModel *pp_recent_get_menu (void);

GtkWidget *pp_start_page_new (void);
