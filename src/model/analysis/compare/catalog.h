/* The functions of several runs, with one entry for those that are the same although their lines have moved. */
#pragma once

#include "model/cube/trial.h"

typedef struct PpCatalog PpCatalog;

/* @max_paths bounds the call paths of all its trials together; with 0 it leaves them out. */
PpCatalog *pp_catalog_new (gsize max_paths);
void pp_catalog_free (PpCatalog *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpCatalog, pp_catalog_free)

/* Returns the entry of each function of @trial, which must outlive the catalog. No two share one. */
guint *pp_catalog_add (PpCatalog *self, const PpTrial *trial);
guint pp_catalog_get_n_entries (const PpCatalog *self);
