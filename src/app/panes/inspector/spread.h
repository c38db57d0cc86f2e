/* A small picture of one function's values over the threads. */
#pragma once

#include "app/panes/inspector/report.h"

#include <gtk/gtk.h>

/* @report must outlive it. */
GtkWidget *pp_spread_picture_new (const PpReport *report);
