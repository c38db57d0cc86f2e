#include "io/library/database.h"

#include "io/files/buffer.h"
#include "io/library/library.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define APPLICATION_ID 1347440716 /* "PPDL" */
#define SCHEMA_VERSION 1
/* Many jobs of one sweep may end together, and each waits its turn. */
#define PATIENCE_MS (10 * 60 * 1000)

/* The journal stays SQLite's default: its write-ahead log does not work on the network file systems of clusters. */
static const char schema[]
    = "CREATE TABLE trials (id INTEGER PRIMARY KEY AUTOINCREMENT, application TEXT NOT NULL, experiment TEXT NOT NULL,"
      "  name TEXT NOT NULL, threads INTEGER NOT NULL, time REAL, size INTEGER NOT NULL, uploaded TEXT NOT NULL);"
      "CREATE TABLE metadata (trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE, key TEXT NOT NULL,"
      "  value TEXT NOT NULL, PRIMARY KEY (trial, key, value)) WITHOUT ROWID;"
      "CREATE TABLE pieces (trial INTEGER NOT NULL REFERENCES trials ON DELETE CASCADE, start INTEGER NOT NULL,"
      "  bytes BLOB NOT NULL, PRIMARY KEY (trial, start));"
      "PRAGMA application_id = " G_STRINGIFY (APPLICATION_ID) "; PRAGMA user_version = " G_STRINGIFY (SCHEMA_VERSION);

struct PpDatabase
{
  char *file;
  sqlite3 *connection;
  GError *failure;
};

static void
check (PpDatabase *self, int status)
{
  if (status == SQLITE_OK || self->failure != NULL)
    return;
  if (status == SQLITE_NOTADB)
    pp_fail (&self->failure, PP_ERROR_DAMAGED, _ ("%s: This file is not a trial library"), self->file);
  else
    pp_fail (&self->failure, PP_ERROR_FAILED, _ ("%s: The trial library cannot be used: %s"), self->file,
             sqlite3_errmsg (self->connection));
}

static void
execute (PpDatabase *self, const char *sql)
{
  if (self->failure == NULL)
    check (self, sqlite3_exec (self->connection, sql, NULL, NULL, NULL));
}

sqlite3_stmt *
pp_database_prepare (PpDatabase *self, const char *sql)
{
  sqlite3_stmt *statement = NULL;
  if (self->failure == NULL)
    check (self, sqlite3_prepare_v2 (self->connection, sql, -1, &statement, NULL));
  return statement;
}

gboolean
pp_database_step (PpDatabase *self, sqlite3_stmt *statement)
{
  int status = self->failure == NULL ? sqlite3_step (statement) : SQLITE_DONE;
  if (status != SQLITE_ROW)
    check (self, sqlite3_reset (statement));
  return status == SQLITE_ROW;
}

static int
ask (PpDatabase *self, const char *sql)
{
  sqlite3_stmt *statement = pp_database_prepare (self, sql);
  int answer = 0;
  while (pp_database_step (self, statement))
    answer = sqlite3_column_int (statement, 0);
  return answer;
}

/* Metadata names users and their folders. SQLite gives its journal the permissions of the file. */
static gboolean
create_private (const char *file, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (file);
  int fd = g_mkdir_with_parents (folder, 0700) == 0 ? open (file, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600) : -1;
  if (fd >= 0)
    close (fd);
  return fd >= 0 || errno == EEXIST || pp_fail_with_errno (error, file);
}

/* Returns whether the file is still blank. */
static gboolean
open_file (PpDatabase *self, const char *file, PpAccess access)
{
  /* Readers too ask to write, since the first to come after a kill has to undo what that left. */
  check (self, sqlite3_open_v2 (file, &self->connection, SQLITE_OPEN_READWRITE, NULL));
  sqlite3_busy_timeout (self->connection, PATIENCE_MS);
  execute (self, "PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF");
  /* Deleting gives the space back. This can only be chosen before the first page is written. */
  if (access == PP_ACCESS_CREATE && ask (self, "PRAGMA page_count") == 0)
    execute (self, "PRAGMA auto_vacuum = FULL");
  execute (self, access == PP_ACCESS_READ ? "BEGIN" : "BEGIN IMMEDIATE");

  int owner = ask (self, "PRAGMA application_id"), version = ask (self, "PRAGMA user_version");
  if (owner == 0 && version == 0 && ask (self, "SELECT count(*) FROM sqlite_master") == 0)
    return self->failure == NULL;
  if (owner != APPLICATION_ID)
    check (self, SQLITE_NOTADB);
  if (self->failure == NULL && version > SCHEMA_VERSION)
    pp_fail (&self->failure, PP_ERROR_FAILED,
             _ ("%s: This library was made by a later paraprof: its version is %d, and this program reads up to %d"),
             self->file, version, SCHEMA_VERSION);
  return FALSE;
}

static void
close_file (PpDatabase *self)
{
  for (sqlite3_stmt *statement; self->connection != NULL && (statement = sqlite3_next_stmt (self->connection, NULL));)
    sqlite3_finalize (statement);
  g_clear_pointer (&self->connection, sqlite3_close);
}

static gboolean
report (const PpDatabase *self, GError **error)
{
  if (self->failure != NULL)
    g_propagate_error (error, g_error_copy (self->failure));
  return self->failure == NULL;
}

PpDatabase *
pp_database_begin (PpAccess access, GError **error)
{
  g_autoptr (PpDatabase) self = g_new0 (PpDatabase, 1);
  self->file = pp_library_dup_file ();
  if (access == PP_ACCESS_CREATE && !create_private (self->file, error))
    return NULL;

  gboolean missing = g_access (self->file, F_OK) != 0 && errno == ENOENT;
  gboolean blank = (missing && access != PP_ACCESS_CREATE) || open_file (self, self->file, access);
  if (blank && access != PP_ACCESS_CREATE)
    {
      close_file (self);
      open_file (self, ":memory:", access);
    }
  if (blank)
    execute (self, schema);
  return report (self, error) ? g_steal_pointer (&self) : NULL;
}

gboolean
pp_database_finish (PpDatabase *self, GError **error)
{
  execute (self, "COMMIT");
  return report (self, error);
}

void
pp_database_free (PpDatabase *self)
{
  close_file (self);
  g_clear_error (&self->failure);
  g_free (self->file);
  g_free (self);
}
