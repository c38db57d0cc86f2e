/* What the command line asks of the window. The console fills it in and the window reads it, so that neither
 * depends on the other. */
#pragma once

#include "io/load.h"
#include "model/query/selection.h"

typedef struct
{
  const char *const *paths; /* ends with NULL; with none, the current folder if it holds a run */
  PpLoadOptions load;
  PpChoices choices;
  const char *view; /* or NULL */
  gboolean monitor; /* reload as the files change */
} PpLaunch;

/* Runs the window until it is closed. Fails at once if there is no display. */
typedef gboolean (*PpWindowFunc) (const PpLaunch *launch, GError **error);
