suites += {'calls': {'sources': files('joins.c', 'phases.c', 'relations.c', 'samples.c', 'tree.c'),
  'dependencies': io_dep}}
if cairo.found()
  suites += {'call-views': {'sources': files('views.c'), 'dependencies': shown_dep}}
endif
