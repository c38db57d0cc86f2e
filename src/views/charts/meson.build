views_sources += files('function.c', 'overview.c', 'routine-bars.c', 'routines.c', 'thread-bars.c')
