if not gtk.found()
  subdir_done()
endif

desktop_dep = declare_dependency(
  link_with: static_library('desktop', 'desktop.c', dependencies: [support_dep, app_dep]),
  dependencies: app_dep)

drive_dep = declare_dependency(
  link_with: static_library('drive', 'drive.c', dependencies: [support_dep, desktop_dep]),
  dependencies: desktop_dep)

app_tests = files('files.c', 'menus.c', 'random.c', 'text.c', 'views.c', 'walks.c', 'window.c')
suites += {'app': {'sources': app_tests, 'dependencies': drive_dep, 'timeout': 900}}
