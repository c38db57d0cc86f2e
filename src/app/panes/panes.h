/* The panes and dialogs that a window places. Each follows its session, keeps a reference to it, and changes
 * the selection only through it. The table and the settings have headers of their own. */
#pragma once

#include "app/session.h"

/* Loads the panes' templates and style, and applies the stored theme, font size and colours. Call it once GTK has
 * started, before any pane is made. */
void pp_panes_init (void);

/* The selected function's numbers, spread, callers and callees; without one, the run's. It scrolls by itself. */
GtkWidget *pp_inspector_new (PpSession *session);

/* A strip for the width of the window. It takes the focus with gtk_widget_grab_focus(). */
GtkWidget *pp_derived_panel_new (PpSession *session);

/* Pages for tabs. They do no work while they are out of sight. */
GtkWidget *pp_function_legend_new (PpSession *session);
GtkWidget *pp_group_legend_new (PpSession *session);
GtkWidget *pp_event_legend_new (PpSession *session);
GtkWidget *pp_source_pane_new (PpSession *session);

/* Tells the source pane where @trial was read from, a file or a folder: it looks for sources there first. */
void pp_source_note_run (PpSession *session, const PpTrial *trial, const char *path);

/* Dialogs on the selected trial, over the window of @parent. Each shows itself, and is destroyed when done. */
GtkWindow *pp_preferences_dialog_show (PpSession *session, GtkWidget *parent);
GtkWindow *pp_group_changer_show (PpSession *session, GtkWidget *parent);
GtkWindow *pp_phase_dialog_show (PpSession *session, GtkWidget *parent);
GtkWindow *pp_selective_dialog_show (PpSession *session, GtkWidget *parent);
GtkWindow *pp_metadata_dialog_show (PpSession *session, GtkWidget *parent);

/* Rename, Assign Function Color and Reset to Default Color, for a function of the selected trial. */
GtkWindow *pp_rename_dialog_show (PpSession *session, GtkWidget *parent, guint function);
GtkWindow *pp_color_dialog_show (PpSession *session, GtkWidget *parent, guint function);
void pp_color_reset (PpSession *session, guint function);
