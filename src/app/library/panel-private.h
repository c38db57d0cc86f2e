/* What the files that make up the library's panel share. */
#pragma once

#include "app/job.h"
#include "app/library/panel.h"
#include "app/library/rows.h"

struct _PpLibraryPanel
{
  GtkBox parent_instance;
  GtkEditable *search;
  GtkLabel *message;
  GtkWidget *busy;
  GtkListView *list;
  GMenuModel *trial_menu, *group_menu;

  PpSession *session; /* NULL once it is disposed of */
  PpJob *lister, *loader;
  GPtrArray *trials; /* PpStored, as last listed */
  gboolean filtered; /* by a search */
  GArray *rows;
  GHashTable *unfolded;
  GHashTable *open; /* the ids of those of the session's PpTrials that came from the library */

  /* The PpStored that the menu or the dialog in front is about, and the listing that they belong to. */
  GPtrArray *chosen, *chosen_from;
  PpLevel chosen_level;
};

/* The class of @loader. */
extern const PpJobClass pp_library_loader_class;
/* Keeps @open true. */
void pp_library_panel_on_trial_swapped (PpLibraryPanel *self, const PpTrial *old, PpTrial *replacement);

/* These act on the chosen trials. Several open as their scaling charts, or compared if they are of one size. */
void pp_library_panel_open (PpLibraryPanel *self);
void pp_library_panel_rename (PpLibraryPanel *self);
void pp_library_panel_export (PpLibraryPanel *self);
void pp_library_panel_delete (PpLibraryPanel *self);
