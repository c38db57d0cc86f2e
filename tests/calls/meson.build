calls_tests = files('joins.c', 'phases.c', 'relations.c', 'samples.c', 'tree.c')
if cairo.found()
  calls_tests += files('views.c')
endif
suites += {'calls': {'sources': calls_tests, 'dependencies': [io_dep, views_dep]}}
