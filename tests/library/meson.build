library_tests = sqlite.found() ? files('console.c', 'store.c') : files('missing.c')
if cairo.found()
  library_tests += files('report.c')
endif
suites += {'library': {'sources': library_tests, 'dependencies': [compare_dep, views_dep, sqlite]}}

if gtk.found() and sqlite.found()
  suites += {'library-app': {'sources': files('window.c'), 'dependencies': drive_dep, 'timeout': 900}}
endif
