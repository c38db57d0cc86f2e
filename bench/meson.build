executable('bench-generate', 'generate/main.c', 'generate/other.c', 'generate/run.c', 'generate/tau.c', dependencies: io_dep)
executable('bench-floor', 'floor.c', dependencies: io_dep)
if cairo.found()
  executable('bench-trace', 'trace.c', dependencies: [io_dep, views_dep])
endif
x11 = dependency('x11', required: false)
if gtk.found() and x11.found()
  executable('bench-window', 'window.c', dependencies: [app_dep, x11])
endif
