/* --view and --set. This is the console's one door to the views, which a build without cairo does not have. */
#pragma once

#include "cli/console.h"

/* The names that --view takes. */
GStrv pp_view_choice_list_names (void);
/* Fails on a wrong name, before anything is read. */
gboolean pp_view_choice_check (const PpArguments *arguments, GError **error);

/* Prints the table of the view that --view names. */
gboolean pp_view_choice_tabulate (PpConsole *console, GError **error);

typedef struct
{
  const char *view;
  guint width, height; /* 0 for the usual size */
  gboolean dark;
} PpImageRequest;

/* Fails unless this build can draw the kind of file that @path names. */
gboolean pp_view_choice_check_image (const char *path, GError **error);
/* The bytes of that file. */
GBytes *pp_view_choice_draw (PpConsole *console, const PpImageRequest *request, const char *path, GError **error);

/* The bytes of the HTML report. */
GBytes *pp_view_choice_report (const PpSelection *selection, gboolean with_private, GError **error);
