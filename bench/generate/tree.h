/* A made-up run's call paths, in the order and with the names that other profilers give them. */
#pragma once

#include "run.h"

typedef struct
{
  const BenchRun *run;
  char **names;                      /* by timer, as a symbol table has them */
  guint *first_child, *next_sibling; /* by function; 0 for none */
  guint *order, *depths;             /* the root and the paths, depth first; by function */
  guint n;
} BenchTree;

BenchTree bench_tree_make (const BenchRun *run);
void bench_tree_clear (BenchTree *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BenchTree, bench_tree_clear)
const char *bench_tree_get_name (const BenchTree *self, guint function);
