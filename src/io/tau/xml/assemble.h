/* Puts the blocks of all roots together into threads, snapshots and summaries. */
#pragma once

#include "io/format.h"

/* Feeds the PpXmlBlocks in @blocks, which are in the order of the input. It frees their rows as it goes. */
gboolean pp_xml_assemble (PpReading *reading, GPtrArray *blocks, GError **error);
