/* What a window shows while no run is open. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *pp_start_page_new (void);
