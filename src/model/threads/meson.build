model_sources += files('covariates.c', 'grid.c', 'histogram.c', 'history.c', 'metadata.c', 'stack.c', 'threads.c')
