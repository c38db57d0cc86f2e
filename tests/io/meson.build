suites += {'io': {'sources': files('real-runs.c'), 'dependencies': io_dep}}
