/* Pairs the threads that TAU measured with the tasks that KTAU measured, by their Linux thread ids. */
#pragma once

#include "io/format.h"

/* One Tprofile or Kprofile folder. */
typedef struct PpKtauPart PpKtauPart;

typedef struct
{
  const PpKtauPart *part; /* NULL for none */
  guint thread;
} PpKtauThread;

struct PpKtauPart
{
  const char *folder;
  char *suffix; /* what follows "Tprofile." or "Kprofile." */
  PpTrial *trial;
  PpKtauThread *partners; /* of a user part: the kernel task of each thread */
  guint *functions;       /* the merged trial's index of each function */
  guint *columns;         /* and of each metric */
};

/* Sets the partners of the PpKtauParts in @users to threads of those in @kernels, and notes what has none. */
void pp_ktau_match (const GPtrArray *users, const GPtrArray *kernels, PpReading *reading);
