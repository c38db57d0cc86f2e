/* A run's metadata, and where its threads disagree. */
#pragma once

#include "model/table/table.h"

/* Columns key, value, threads: a row for each key whose name or one of whose values matches the search. A key on which
 * threads differ shows the selected thread's value, and has its values as children, each with how many threads have
 * it. The option "differing" keeps only such keys. */
PpTable *pp_metadata_tabulate (const PpSelection *selection, GCancellable *cancellable, GError **error);
