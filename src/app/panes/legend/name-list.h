/* A searchable list of the selected trial's functions, groups or user events, with their colours.
 *
 * Signals, each with the index of a function, group or event:
 *   "activated" (guint index)                 a double click, or Enter; in a compact list, a click
 *   "toggled" (guint index, gboolean active)  its check box was changed
 *   "menu" (guint index, double x, double y)  a right click or the Menu key, at a point of this widget */
#pragma once

#include "app/panes/legend/listing.h"
#include "app/panes/widgets/pane.h"

#define PP_TYPE_NAME_LIST (pp_name_list_get_type ())
G_DECLARE_FINAL_TYPE (PpNameList, pp_name_list, PP, NAME_LIST, PpPane)

typedef enum
{
  PP_LIST_CHECK_SHOWN = 1 << 0,  /* check boxes that say what passes the selection's filter */
  PP_LIST_CHECK_CHOSEN = 1 << 1, /* check boxes for the user to choose some */
  PP_LIST_PATTERNS = 1 << 2,     /* switches for case and regular expressions */
  PP_LIST_COMPACT = 1 << 3,      /* for a popover */
  PP_LIST_SELECTS = 1 << 4,      /* its selected row is the session's function, and rows tell their source positions */
} PpListFlags;

PpNameList *pp_name_list_new (PpSession *session, PpNames names, PpListFlags flags);

/* Adds @widget to the row of the search field. */
void pp_name_list_add_tool (PpNameList *self, GtkWidget *widget);
/* What the search field says, or NULL while that is a wrong regular expression. */
const PpPattern *pp_name_list_get_pattern (PpNameList *self);
/* The indices (guint) that the user has checked, whether the search lists them or not. */
GArray *pp_name_list_dup_chosen (PpNameList *self);
