suites += {'other': {'sources': files('cube.c', 'everywhere.c', 'graphs.c', 'stacks.c'), 'dependencies': compare_dep}}
