model_sources += files('stack.c', 'threads.c')
