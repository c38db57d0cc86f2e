suites += {'cli': {
  'sources': files('legacy.c', 'pprof.c', 'safety.c', 'selective.c', 'table-write.c', 'tables.c', 'usage.c'),
  'dependencies': io_dep,
}}
