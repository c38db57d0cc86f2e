/* Four ranks with round numbers. Only rank 0 has io. */
#pragma once

#define TINY_RANK(rank, main_time, work_time, flop, barrier_time)                                                      \
  "thread " #rank " 0 0\n"                                                                                             \
  "main; 1 12 1e6 " #main_time " 500 " #flop "\n"                                                                      \
  "work; 10 0 " #work_time " " #work_time " " #flop " " #flop "\n"                                                     \
  "MPI_Barrier(); 2 0 " #barrier_time " " #barrier_time " 0 0; MPI\n"                                                  \
  "main => work; 10 0 " #work_time " " #work_time " " #flop " " #flop "; TAU_CALLPATH\n"

/* clang-format off */
#define TINY \
  "metrics TIME PAPI_FP_INS\n" \
  TINY_RANK (0, 8e6, 1e6, 1e9, 4e6) "io; 1 0 2e6 2e6 1000 1000; TAU_IO\n" "event Heap; 100 30 10 20 50000\n" \
  TINY_RANK (1, 6e6, 2e6, 1e9, 3e6) "event Heap; 2 50 30 40 3400\n" \
  TINY_RANK (2, 6e6, 3e6, 1e9, 2e6) "event Heap; 2 70 50 60 7400\n" \
  TINY_RANK (3, 6e6, 4e6, 5e9, 1e6) "event Heap; 2 90 70 80 13000\n"
/* clang-format on */
