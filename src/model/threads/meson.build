model_sources += files('comparison.c', 'grid.c', 'histogram.c', 'history.c', 'metadata.c', 'covariates.c', 'stack.c',
  'threads.c')
