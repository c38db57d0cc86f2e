/* The text that "perf script" prints. */
#pragma once

#include "io/other/common/parts.h"

gboolean pp_perf_script_sniff (PpSpan head);
/* Errors do not name the file. */
gboolean pp_perf_script_read (PpPart *part, PpInput *input, GError **error);
