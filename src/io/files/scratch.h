/* A private temporary file that has no name in any folder, so that not even a kill leaves it behind. */
#pragma once

#include "model/base.h"

typedef struct
{
  int fd;
  char *path; /* by which this process can give it to a reader or a writer */
} PpScratch;

PpScratch *pp_scratch_new (GError **error);
void pp_scratch_free (PpScratch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PpScratch, pp_scratch_free)
