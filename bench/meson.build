executable('bench-generate', 'generate/cube.c', 'generate/main.c', 'generate/run.c', 'generate/tau.c', 'generate/text.c',
  'generate/tree.c', dependencies: io_dep)
executable('bench-floor', 'floor.c', dependencies: io_dep)
if cairo.found()
  executable('bench-trace', 'trace.c', dependencies: [io_dep, views_dep])
endif
x11 = dependency('x11', required: false)
if gtk.found() and x11.found()
  executable('bench-window', 'window/actions.c', 'window/drive.c', 'window/main.c', 'window/result.c',
    dependencies: [app_dep, x11])
endif
