suites += {'cli': {
  'sources': files('legacy.c', 'pprof.c', 'safety.c', 'tables.c', 'usage.c'),
  'dependencies': io_dep,
}}
