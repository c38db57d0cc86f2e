planted_dep = declare_dependency(
  link_with: static_library('planted', 'planted.c', dependencies: [support_dep, io_dep]),
  dependencies: io_dep)
suites += {'analysis': {'sources': files('commands.c', 'diff.c', 'findings.c', 'scaling.c'), 'dependencies': planted_dep}}

if cairo.found()
  suites += {'analysis-views': {'sources': files('charts.c'), 'dependencies': [planted_dep, shown_dep]}}
endif
if gtk.found()
  suites += {'analysis-app': {'sources': files('window.c'), 'dependencies': [planted_dep, drive_dep]}}
endif
