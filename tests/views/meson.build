if cairo.found()
  shown_dep = declare_dependency(
    link_with: static_library('shown', 'shown.c', dependencies: [support_dep, io_dep, views_dep]),
    dependencies: [io_dep, views_dep])
  suites += {'views': {'sources': files('bars.c', 'events.c', 'every-view.c', 'scene.c', 'threads.c'),
    'dependencies': shown_dep}}
endif
