/* The two kinds of line that "perf script" prints for a sample:
 *
 *   solver 2647/2649 [001] 3021.569176:     250000 cpu-clock:
 *           ffffffff816e1a1f handle_mm_fault+0x5ef ([kernel.kallsyms])
 *
 * The frames come innermost first. Without call chains, the one frame ends the first line. Commands and symbols may
 * hold spaces, and most fields can be switched off. */
#pragma once

#include "io/text/span.h"

typedef struct
{
  PpSpan command, event;
  gint32 process; /* 0 if it is not printed */
  gint32 thread;
  double period; /* NAN if it is not printed */
  PpSpan rest;
} PpPerfHeading;

typedef struct
{
  PpSpan address;
  PpSpan symbol; /* without its offset; empty if unknown */
  PpSpan object; /* without its folders; empty if unknown */
} PpPerfFrame;

gboolean pp_perf_parse_heading (PpSpan line, PpPerfHeading *heading);
gboolean pp_perf_parse_frame (PpSpan line, PpPerfFrame *frame);
