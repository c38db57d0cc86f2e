/* The table of rules. Each is a function pp_rule_NAME that reports what it finds to the survey. */
#pragma once

#include "model/analysis/findings/survey.h"

/* Causes come before the waiting that they lead to, so that a rule can leave out what is explained already. */
/* clang-format off */
#define PP_RULES(X) \
  X (slow_hosts)    \
  X (serial_ranks)  \
  X (serial_threads) \
  X (imbalance)     \
  X (groups)        \
  X (mpi)           \
  X (late_senders)  \
  X (collective_waits) \
  X (io)            \
  X (tiny_routines) \
  X (efficiency)    \
  X (startup)       \
  X (kernel)        \
  X (counters)
/* clang-format on */

#define PP_DECLARE_RULE(name) void pp_rule_##name (PpSurvey *survey);
PP_RULES (PP_DECLARE_RULE)
