/* One transaction on the library's file. The first failure is kept for pp_database_finish(), and later calls do
 * nothing, so callers need not check each statement. */
#pragma once

#include "model/base.h"

#include <sqlite3.h>

typedef struct PpDatabase PpDatabase;

typedef enum
{
  PP_ACCESS_READ, /* to these two, a library that does not exist yet is an empty one */
  PP_ACCESS_CHANGE,
  PP_ACCESS_CREATE,
} PpAccess;

/* Fails, without touching it, on a file that is no library or is of a later version. */
PpDatabase *pp_database_begin (PpAccess access, GError **error);
/* Commits, or reports the first failure. */
gboolean pp_database_finish (PpDatabase *self, GError **error);
/* Undoes what was not committed. */
void pp_database_free (PpDatabase *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpDatabase, pp_database_free)

/* A statement that belongs to @self. */
sqlite3_stmt *pp_database_prepare (PpDatabase *self, const char *sql);
/* Whether there is another row. After the last, the statement is ready to be bound and run again. */
gboolean pp_database_step (PpDatabase *self, sqlite3_stmt *statement);
