/* The desktop application. */
#pragma once

#include "launch.h"

/* A PpWindowFunc: runs until the last window is closed. */
gboolean pp_app_run (const PpLaunch *launch, GError **error);
