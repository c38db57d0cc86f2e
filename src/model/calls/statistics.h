/* The statistics table. Its columns are function, inclusive, percent, exclusive, calls and children, the spread
 * over the threads (min, max, imbalance, slowest, threads) and, for scripts, a tree's depth and whether a row is
 * estimated. The selection's option "columns" adds other metrics: "all", or their names with ';' between. */
#pragma once

#include "model/table/table.h"

/* The functions that the selection lists, by inclusive value. */
PpTable *pp_statistics_tabulate_flat (const PpSelection *selection, GCancellable *cancellable, GError **error);
/* The call tree with its hot path open. A search keeps the matches and the way to them. */
PpTable *pp_statistics_tabulate_top_down (const PpSelection *selection, GCancellable *cancellable, GError **error);
PpTable *pp_statistics_tabulate_bottom_up (const PpSelection *selection, GCancellable *cancellable, GError **error);
