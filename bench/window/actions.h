/* Times each action in each tab, from the action to its painted frame. */
#pragma once

#include "app/window/window.h"

/* Prints a row for each, and then a summary. With no @names it takes all tabs. */
void bench_time_actions (PpWindow *window, const char *const *names);
