/* Derived metrics: + - * /, parentheses, unary minus, numbers, metric names (bare or in double quotes), calls,
 * children, min, max, abs, sqrt and log. Their values are computed when asked for, never stored. */
#pragma once

#include "model/cube/trial.h"

#define PP_MAX_NESTING 200

/* Where in a definition the mistake is, in bytes. The length is 0 where something is missing. */
typedef struct
{
  gsize start, length;
} PpMistake;

/* @self with the metric of @definition, "EXPRESSION" or "NAME = EXPRESSION", whose index goes to @metric.
 * Without a name it is called by a well-known unit (MFLOP/s) or else by the expression. A derived metric of
 * the same name is replaced. It is cheap enough to call on each keystroke. @metric and @mistake may be NULL. */
PpTrial *pp_trial_new_derived (const PpTrial *self, const char *definition, guint *metric, PpMistake *mistake,
                               GError **error);

/* Replaces *@self by a trial that has the derived @metric of another, if it has what that is made of. */
gboolean pp_trial_adopt_metric (PpTrial **self, const PpMetric *metric);

/* @name as an expression must spell it. */
char *pp_derive_dup_quoted (const char *name);

typedef struct
{
  const char *name;        /* "MFLOP/s" */
  const char *description; /* translated */
  char *definition;
} PpPreset;

/* The PpPresets that the trial's counters allow. */
GArray *pp_derive_list_presets (const PpTrial *trial);
