/* An HTML page being written. All text and charts go through here, which is what keeps names from becoming markup,
 * private parts out, and the page small. */
#pragma once

#include "views/report/privacy.h"
#include "views/view.h"

/* Charts are left out rather than let the page grow past this, in bytes. */
#define PP_PAGE_MAX_SIZE 4500000

typedef struct
{
  GString *html;
  const PpPrivacy *privacy; /* or NULL to keep everything */
  guint n_images;
} PpPage;

/* Writes all that comes before the body. */
void pp_page_begin (PpPage *self, const char *title);
GBytes *pp_page_finish (PpPage *self);

/* Adds our own @markup as it is. */
void pp_page_add_markup (PpPage *self, const char *markup);
/* Adds any @text as text; a very long one loses its middle. */
void pp_page_add_text (PpPage *self, const char *text);
/* The same in an element that @tag opens: "p" or "p class=note". NULL @text adds nothing. */
void pp_page_add (PpPage *self, const char *tag, const char *text);

/* The first @limit rows, in the columns that are for people, and the notes. */
void pp_page_add_table (PpPage *self, const PpTable *table, guint limit, PpTimeUnit time_unit);
/* The chart of @view in a light and a dark version. If the selection has no data for it, it says why. */
void pp_page_add_chart (PpPage *self, const char *view, const PpSelection *selection, double height);
