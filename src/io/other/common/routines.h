/* The routines that one file names, numbered from 0 until they are handed to a builder. A zeroed PpRoutines is empty.
 */
#pragma once

#include "model/cube/builder.h"
#include "model/cube/names/spellings.h"

typedef struct
{
  const char *name, *groups;
  const char *path_groups; /* of the call paths that end in it, once published */
  guint function;          /* the builder's, once published */
} PpNamedRoutine;

typedef struct
{
  PpSpellings known;
  PpNamedRoutine *at;
  guint n;
} PpRoutines;

void pp_routines_clear (PpRoutines *self);
/* The number of the routine with this name and these groups, which is added if it is new. */
guint pp_routines_intern (PpRoutines *self, PpSpan name, PpSpan groups);

/* Adds the names of those that are not the kernel's to the set @names, which borrows them. */
void pp_routines_list_user_names (const PpRoutines *self, GHashTable *names);
/* A kernel routine that is named like one of @user_names, which may be NULL, gets " [kernel]" after its name. */
void pp_routines_publish (PpRoutines *self, PpBuilder *builder, GHashTable *user_names);
