views_sources += files('figure.c', 'page.c', 'privacy.c', 'report.c')
