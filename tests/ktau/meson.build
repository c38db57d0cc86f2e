suites += {'ktau': {'sources': files('merge.c'), 'dependencies': compare_dep}}
