suites += {'calls': {'sources': files('phases.c', 'samples.c', 'tree.c'), 'dependencies': model_dep}}
