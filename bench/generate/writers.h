/* Writes a made-up run as each tool would. These share no code with the readers that they are timed against. */
#pragma once

#include "run.h"

#include <stdio.h>

typedef void (*BenchWriter) (const BenchRun *run, const char *path);

void bench_write_raw (const BenchRun *run, const char *path);
void bench_write_xml (const BenchRun *run, const char *path);
void bench_write_ppk (const BenchRun *run, const char *path);
void bench_write_gptl (const BenchRun *run, const char *path);
void bench_write_callgrind (const BenchRun *run, const char *path);
void bench_write_gprof (const BenchRun *run, const char *path);
void bench_write_folded (const BenchRun *run, const char *path);
void bench_write_perf (const BenchRun *run, const char *path);
void bench_write_cube (const BenchRun *run, const char *path);

/* These end the program if they fail. Opening makes the folders above @path. */
FILE *bench_open (const char *path);
void bench_close (FILE *file);
