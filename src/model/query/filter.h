/* Which functions are hidden: an immutable list of rules, of which the last that matches wins. Rules go by name,
 * so one filter serves any trial. NULL is the filter that shows everything. */
#pragma once

#include "model/cube/trial.h"

typedef struct PpFilter PpFilter;

typedef enum
{
  PP_MATCH_ALL,
  PP_MATCH_FUNCTION,   /* the routine with this whole name, and the paths that end in it */
  PP_MATCH_GROUP,      /* the members of this group */
  PP_MATCH_TEXT,       /* routines with this literal text in their name, in any case */
  PP_MATCH_TEXT_CASED, /* the same, in this case only */
  PP_MATCH_REGEX,      /* a GRegex pattern; one that does not compile matches nothing */
} PpMatch;

/* The rules of @base, then one more. */
PpFilter *pp_filter_new (const PpFilter *base, gboolean show, PpMatch match, const char *text);
PpFilter *pp_filter_ref (const PpFilter *self);
void pp_filter_unref (PpFilter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpFilter, pp_filter_unref)

/* Indexed by function: whether it is shown. */
guint8 *pp_filter_dup_mask (const PpFilter *self, const PpTrial *trial);
/* Indexed by function: whether its routine has the literal @search in its whole or short name, in any case.
 * A search with "=>" in it is for whole call paths. NULL or "" finds all. */
guint8 *pp_search_dup_mask (const char *search, const PpTrial *trial);
