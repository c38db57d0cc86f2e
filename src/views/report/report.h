/* One self-contained HTML file about a run, to send to a colleague. */
#pragma once

#include "model/query/selection.h"

/* The page for the @given selection, and for the comparison or scaling of its runs if it has several. It is under 5 MB.
 * Unless @with_private, it has no user names, folders or environment. It may run on a worker. */
GBytes *pp_report_compose (const PpSelection *given, gboolean with_private);
