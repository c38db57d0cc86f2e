/* A command line, taken apart. Options may stand anywhere, as "--top 5", "--top=5" or "-n 5", and letters may
 * be run together. After "--" everything is a path. */
#pragma once

#include "model/base.h"

typedef struct
{
  const char *name;  /* without the dashes */
  char letter;       /* or 0 */
  const char *value; /* what its value is called, "FILE"; NULL for a switch */
  const char *help;  /* marked with N_(); NULL leaves it out of the help */
} PpOption;

/* Whether its value is called FILE, FILE.html or the like. */
gboolean pp_option_takes_file (const PpOption *self);

typedef struct PpArguments PpArguments;

/* @words ends with NULL and must outlive the result. @options holds PpOptions. A mistake is a PP_ERROR_USAGE. */
PpArguments *pp_arguments_parse (const char *const *words, const GPtrArray *options, GError **error);
void pp_arguments_free (PpArguments *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpArguments, pp_arguments_free)

/* The words that are not options, ending with NULL. */
const char *const *pp_arguments_get_paths (const PpArguments *self);
gboolean pp_arguments_has (const PpArguments *self, const char *name);
/* The last value given, or NULL. */
const char *pp_arguments_get (const PpArguments *self, const char *name);
/* All values given, ending with NULL; NULL if there are none. */
const char *const *pp_arguments_get_all (const PpArguments *self, const char *name);

/* The position among @names, which end with NULL, of the option that was given last; PP_NONE if none was. */
guint pp_arguments_find_last (const PpArguments *self, const char *const *names);

/* These leave the result as it is if the option was not given. */
gboolean pp_arguments_get_count (const PpArguments *self, const char *name, guint min, guint max, guint *count,
                                 GError **error);
/* A number that is not negative. */
gboolean pp_arguments_get_amount (const PpArguments *self, const char *name, double *amount, GError **error);
/* The value's position among @choices, which end with NULL. */
gboolean pp_arguments_get_choice (const PpArguments *self, const char *name, const char *const *choices, guint *choice,
                                  GError **error);

/* Adds the options of a list that ends with a NULL name. @list may be NULL. */
void pp_options_add (GPtrArray *options, const PpOption *list);
