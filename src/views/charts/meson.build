views_sources += files('comm.c', 'events.c', 'function.c', 'heatmap.c', 'histogram.c', 'metadata.c', 'overview.c',
  'routine-bars.c', 'routines.c', 'scatter.c', 'snapshots.c', 'thread-bars.c', 'threads.c')
