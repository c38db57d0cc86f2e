views_sources += files('arrows.c', 'lanes.c', 'layout.c', 'plots.c', 'rows.c', 'strip.c', 'timeline.c')
