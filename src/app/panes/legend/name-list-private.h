/* What the files of the name list share. */
#pragma once

#include "app/job.h"
#include "app/panes/legend/name-list.h"

struct _PpNameList
{
  PpPane parent_instance;
  GtkWidget *tools;
  GtkEditable *search;
  GtkCheckButton *match_case, *regex;
  GtkListView *view;
  GtkLabel *status;

  PpNames names;
  PpListFlags flags;
  PpPattern pattern;
  gboolean pattern_is_wrong;
  GHashTable *chosen;
  PpJob *job;
  PpSelection *listed_for;
  GArray *listed; /* PpListedName */
  int digit_width, value_width;
  gboolean owes_first; /* Enter came before the rows that it was meant for */
  gboolean filling;    /* we are changing the rows, not the user */
};

/* name-rows.c */
void pp_name_list_bind_row_callbacks (GtkWidgetClass *widget_class);
/* NULL while the rows are those of a trial that is no longer selected. */
const PpListedName *pp_name_list_get_listed (PpNameList *self, guint position);
void pp_name_list_choose_widths (PpNameList *self);
void pp_name_list_refill_rows (PpNameList *self);
