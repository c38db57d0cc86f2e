#pragma once

#include "cli/line/arguments.h"

/* Answers paraprof's --help, --help-all or --version, and returns whether one was there. */
gboolean pp_help_print_if_asked (const PpArguments *arguments);

/* A line for each option that has help. @list ends with a NULL name. */
void pp_help_print_options (const PpOption *list);
