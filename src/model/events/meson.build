model_sources += files('comm.c', 'context.c', 'events.c')
