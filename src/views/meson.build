views_sources = files('box.c', 'export.c', 'paint.c', 'palette.c', 'scene.c', 'tooltip.c', 'type.c', 'view.c')
subdir('parts')
subdir('analysis')
subdir('calls')
subdir('charts')
subdir('report')
subdir('timeline')

views_dep = declare_dependency(
  link_with: static_library('views', views_sources, dependencies: [model_dep, cairo, graphviz]),
  dependencies: [model_dep, cairo])
