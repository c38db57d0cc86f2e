/* What the files that make up the window share. */
#pragma once

#include "app/bar/selection-bar.h"
#include "app/library/panel.h"
#include "app/window/opening/opener.h"
#include "app/window/sidebar.h"
#include "app/window/tabs.h"
#include "app/window/window.h"

struct _PpWindow
{
  GtkWindow parent_instance;
  PpSession *session;
  GActionMap *actions;   /* "win." */
  gboolean is_secondary; /* it was made for one tab, and its layout is not remembered */

  const PpTrial *trial; /* as last selected; only compared */

  GtkBox *column, *work;
  GtkPaned *left, *right;
  GtkPopoverMenuBar *menu_bar;
  GtkWidget *banner;
  PpOpener *opener;
  PpSelectionBar *bar;
  PpSidebar *sidebar;
  PpLibraryPanel *library; /* a reference, since it moves between the side bar and the start page */
  PpTabs *tabs;
  GtkWidget *start_page, *inspector, *derived_panel; /* NULL until they are needed */
};

/* What must hold for an action to be offered. */
typedef enum
{
  PP_NEEDS_NOTHING,
  PP_NEEDS_TRIAL,
  PP_NEEDS_FILES,
  PP_NEEDS_PAST,
  PP_NEEDS_FUTURE,
  PP_NEEDS_OTHER_TABS,
  PP_NEEDS_CONTENT,
  PP_NEEDS_CHART,
  PP_NEEDS_TABLE,
  PP_NEEDS_BOTH_FORMS,
  PP_NEEDS_ZOOM,
  PP_NEEDS_SEARCH,
} PpNeeds;

typedef struct
{
  const char *name;
  PpNeeds needs;
  gboolean is_toggle;
  GCallback run;         /* takes the window, then the GVariant parameter or new state */
  const char *parameter; /* its type, or NULL */
} PpAction;

/* Each ends with a NULL name. */
extern const PpAction pp_file_actions[], pp_chart_actions[], pp_view_actions[], pp_compare_actions[];

/* Makes the actions, the menu bar and the shortcuts. */
void pp_window_install_actions (PpWindow *self);
void pp_window_update_actions (PpWindow *self);
void pp_window_set_toggle (PpWindow *self, const char *name, gboolean on);

/* A window with the same trials, on the current selection and view. */
PpWindow *pp_window_new_beside (PpWindow *self);
void pp_windows_close_all (void);

/* What the tab in front shows, or NULL. */
PpCanvas *pp_window_get_canvas (PpWindow *self);
PpTablePane *pp_window_get_table (PpWindow *self);
/* A name to suggest for a file: the trial's without its ending, then @suffix. */
char *pp_window_dup_file_name (PpWindow *self, const char *suffix);
