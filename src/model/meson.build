model_sources = files(
  'base.c',
)
subdir('calls')
subdir('events')
subdir('threads')

model_dep = declare_dependency(
  link_with: static_library('model', model_sources, include_directories: includes, dependencies: glib),
  include_directories: includes,
  dependencies: glib)
