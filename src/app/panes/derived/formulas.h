/* The derived metrics that the user has applied, remembered for other runs. */
#pragma once

#include "model/derive/derive.h"

void pp_formulas_remember (const char *definition);
void pp_formulas_forget (const char *definition);
/* Those that @trial has the metrics for and that are not among its presets, newest first. */
char **pp_formulas_dup_for_trial (const PpTrial *trial);
