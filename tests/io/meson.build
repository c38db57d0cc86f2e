suites += {'io': {
  'sources': files('damage.c', 'folders.c', 'number.c', 'properties.c', 'real-runs.c', 'saving.c', 'stored.c',
    'table-write.c', 'text.c'),
  'dependencies': compare_dep}}

if mpi.found()
  suites += {'mpi': {'sources': files('mpi.c'), 'dependencies': compare_dep}}
endif
