app_sources = files('app.c', 'history.c', 'job.c', 'session.c', 'toolkit.c')
subdir('panes')

app_dep = declare_dependency(
  link_with: static_library('app', app_sources, dependencies: [io_dep, views_dep, gtk, sourceview]),
  dependencies: [io_dep, views_dep, gtk])
