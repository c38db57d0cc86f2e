/* The parts of the selection that are one of a few values. Each is a radio action of the window, "win.NAME", which
 * the Options menu and the selection bar both offer. */
#pragma once

#include "app/session.h"
#include "views/view.h"

typedef struct
{
  int key;
  const char *label; /* translated; a metric's holds as long as its trial */
} PpChoiceItem;

typedef struct
{
  const char *name;
  const char *title, *menu_label; /* marked with N_() */
  PpUses uses;
  void (*list) (const PpSelection *selection, GArray *items);
  int (*get) (const PpSelection *selection);
  void (*set) (PpSelection *selection, int key);
} PpChoice;

/* Ends with a NULL name. */
extern const PpChoice pp_choices[];

/* PpChoiceItem */
GArray *pp_choice_list (const PpChoice *self, const PpSelection *selection);
void pp_choice_fill_menu (const PpChoice *self, const PpSelection *selection, GMenu *menu);

/* Adds the actions of all choices, "percent" and "descending" to @actions, and their submenus to @section. */
void pp_choices_install (PpSession *session, GActionMap *actions, GMenu *section);
