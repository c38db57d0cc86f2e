/* The one window that is timed, and waiting for it. */
#pragma once

#include "app/window/window.h"

#define BENCH_N_MOVES 5
/* A person pauses for longer than a frame, so an action never waits for the frame before it. */
#define BENCH_PAUSE_MS 20

/* In milliseconds. */
double bench_read_clock (clockid_t clock);

PpWindow *bench_open_window (const char *path);
void bench_rest (guint milliseconds);
/* Until all work is done and the display has its result. */
void bench_settle (void);

/* The first widget of @type in sight, or NULL. */
gpointer bench_find (GType type);
/* The chart or table in sight, or NULL. */
GtkWidget *bench_find_content (void);

void bench_activate (const char *action);
/* Moves the pointer over the content, to another place for each @step. Returns TRUE. */
gboolean bench_hover (guint step);
