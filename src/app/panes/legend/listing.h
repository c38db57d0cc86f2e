/* The functions, groups or user events of a trial that match a pattern, as legends list them. No GTK here. */
#pragma once

#include "model/query/selection.h"

typedef enum
{
  PP_NAMES_FUNCTIONS, /* flat ones, largest on the mean thread first */
  PP_NAMES_GROUPS,    /* by name */
  PP_NAMES_EVENTS,    /* by name */
} PpNames;

typedef struct
{
  guint index;    /* of the function, group or event */
  double value;   /* a function's selected measure, a group's members, an event's samples */
  gboolean shown; /* it passes the selection's filter; for a group, some member does */
} PpListedName;

/* A rule for pp_filter_new(). Groups and events take its text literally and in any case. */
typedef struct
{
  PpMatch match;
  char *text;
} PpPattern;

/* Literal unless @is_regex; empty @text matches all. A regular expression may be wrong. Free the pattern's text. */
gboolean pp_pattern_init (PpPattern *self, const char *text, gboolean match_case, gboolean is_regex, GError **error);

/* The filter that shows only what matches. */
PpFilter *pp_pattern_dup_filter (const PpPattern *self);

/* PpListedName */
GArray *pp_names_list (const PpSelection *selection, PpNames names, const PpPattern *pattern);
const char *pp_names_get (const PpTrial *trial, PpNames names, guint index);
