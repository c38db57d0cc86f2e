/* A chart as the window holds it: prepared, laid out, and ready for the pointer. */
#pragma once

#include "support/load.h"
#include "views/view.h"

typedef struct
{
  const PpView *view;
  PpSelection *selection;
  gpointer data;
  PpTheme *theme;
  PpViewport viewport;
  PpScene *scene;
} Shown;

/* At 800 x 620 in the light theme, with a copy of @selection. The view must have something to show. */
Shown *shown_new (const char *view, const PpSelection *selection);
void shown_free (Shown *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Shown, shown_free)

/* Lays it out again, after a change to its viewport. */
void shown_lay_out (Shown *self, double width, double height);

/* Checks that its text is in sight and clear of other text, that its marks have tooltips, and that it draws at any
 * size. */
void shown_check (Shown *shown);

/* The first mark whose text is @text, or NULL. */
const PpMark *shown_find_text (const Shown *self, const char *text);
/* The first filled mark that stands for exactly these, or NULL. */
const PpMark *shown_find_mark (const Shown *self, guint function, int thread, gint64 item);
PpPoint get_middle (const PpMark *mark);

/* What the pointer finds in the middle of @mark: the tooltip, and the view that a click leads to. */
char *shown_describe (const Shown *self, const PpMark *mark);
const char *shown_click (const Shown *self, const PpMark *mark, gboolean drill, PpSelection *selection);

/* Checks the columns @keys of a view's table, as pp_test_print_table() gives them. */
void assert_view_reads (const char *view, const PpSelection *selection, const char *keys, const char *expected);
