/* What the library's own files share. */
#pragma once

#include "io/library/database.h"
#include "io/library/library.h"

/* Binds those of @names that are not NULL, tidied, to the first three parameters. Fails on an empty one. */
gboolean pp_catalog_bind_names (sqlite3_stmt *statement, const char *const names[PP_N_LEVELS], GError **error);
