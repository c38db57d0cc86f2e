script_dep = declare_dependency(
  link_with: static_library('script', 'script.c', dependencies: [support_dep, io_dep]),
  dependencies: io_dep)

suites += {'trace': {'sources': files('convert.c', 'query.c', 'read.c'), 'dependencies': script_dep}}
if cairo.found()
  suites += {'trace-view': {'sources': files('timeline.c'), 'dependencies': [script_dep, shown_dep]}}
endif
if gtk.found()
  suites += {'trace-window': {'sources': files('window.c'), 'dependencies': drive_dep}}
endif
