/* Notices changed input by looking, since file systems of clusters send no notice of other nodes' writes. */
#pragma once

#include "model/base.h"

/* A number that changes when a file at @paths, or up to two folders below, is written, added or removed.
 * With no paths, that is the current folder. */
guint64 pp_watch_take_fingerprint (const char *const *paths);
