suites += {'model': {
  'sources': files('cube.c', 'derive.c', 'heap.c', 'names.c', 'query.c', 'selective.c', 'text.c', 'values.c'),
  'dependencies': model_dep,
}}
