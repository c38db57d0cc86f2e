views_sources = files('view.c')
subdir('calls')
subdir('charts')

views_dep = declare_dependency(
  link_whole: static_library('views', views_sources, dependencies: [model_dep, cairo, graphviz]),
  dependencies: [model_dep, cairo])
