/* Reads runs into a session, one request after the other, on a worker. As a widget it is the strip that shows
 * their progress; what went wrong goes to a banner.
 *
 * Signals:
 *   "idle" ()   the last request is done, failed or was cancelled */
#pragma once

#include "app/session.h"
#include "launch.h"

#define PP_TYPE_OPENER (pp_opener_get_type ())
G_DECLARE_FINAL_TYPE (PpOpener, pp_opener, PP, OPENER, GtkBox)

GtkWidget *pp_opener_new (PpSession *session, GtkWidget *banner);

/* Opens what the command line asked for. @launch must last until the program ends. */
void pp_opener_launch (PpOpener *self, const PpLaunch *launch);
void pp_opener_open (PpOpener *self, const char *const *paths);
gboolean pp_opener_is_busy (PpOpener *self);

/* Whether @trial came from files. */
gboolean pp_opener_can_reload (PpOpener *self, const PpTrial *trial);
void pp_opener_reload (PpOpener *self, const PpTrial *trial);
/* Reloads the selected trial whenever its files change. */
void pp_opener_set_monitoring (PpOpener *self, gboolean monitoring);

/* For a session that was given the trials of @other's. */
void pp_opener_copy_origins (PpOpener *self, PpOpener *other);
/* The paths of all files that the open trials were read from. */
GPtrArray *pp_opener_dup_files (PpOpener *self);
