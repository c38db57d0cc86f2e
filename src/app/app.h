/* The desktop application. */
#pragma once

#include "launch.h"

/* A PpWindowFunc: runs until the last window is closed. */
gboolean pp_app_run (const PpLaunch *launch, GError **error);

/* Loads the templates and the style. It is for once, after pp_toolkit_start() and before the first window. */
void pp_app_init (void);
