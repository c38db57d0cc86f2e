library_tests = sqlite.found() ? files('console.c', 'store.c') : files('missing.c')
if cairo.found()
  library_tests += files('report.c')
endif
suites += {'library': {'sources': library_tests, 'dependencies': [compare_dep, views_dep, sqlite]}}
