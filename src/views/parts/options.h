/* Settings that several views have, for their tables of options. */
#pragma once

#include "views/view.h"

/* The option that pp_selection_get_thread_order() reads. */
extern const char *const pp_thread_order_choices[];
#define PP_OPTION_THREAD_ORDER                                                                                         \
  {                                                                                                                    \
    "thread-order", N_ ("Order Threads by"), PP_OPTION_CHOICE, "rank", pp_thread_order_choices                         \
  }

/* Lists line samples as they are, by function or by file, in every view. */
#define PP_OPTION_ROLL_UP                                                                                              \
  {                                                                                                                    \
    .key = "samples", .label = N_ ("Samples"), .type = PP_OPTION_CHOICE, .fallback = "line",                           \
    .list_choices = pp_roll_up_list_choices, .changed = pp_roll_up_apply                                               \
  }

char **pp_roll_up_list_choices (const PpSelection *selection);
void pp_roll_up_apply (PpSelection *selection);
