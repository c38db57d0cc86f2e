/* A source file, coloured by its syntax, with some lines highlighted and a margin of sampled values. */
#pragma once

#include "model/calls/samples.h"

#include <gtk/gtk.h>

/* Its parent must scroll it. */
GtkWidget *pp_source_text_new (void);
void pp_source_text_set_file (GtkWidget *widget, const char *path, const char *text);
/* Highlights these lines, which count from 1, and scrolls to them. 0 highlights none. */
void pp_source_text_show_lines (GtkWidget *widget, guint first, guint last);
/* Fills the margin from the PpSampledLines of @selection. */
void pp_source_text_set_samples (GtkWidget *widget, const PpSelection *selection, const GArray *lines);
