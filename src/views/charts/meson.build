views_sources += files()
