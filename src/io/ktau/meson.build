io_sources += files('match.c', 'merge.c')
