views_sources += files('axis.c', 'bars.c', 'heading.c', 'legend.c', 'options.c', 'selected.c')
