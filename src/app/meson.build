app_sources = files()
subdir('panes')

app_dep = declare_dependency(
  link_with: static_library('app', app_sources, dependencies: [io_dep, views_dep, gtk, sourceview]),
  dependencies: [io_dep, views_dep, gtk])
