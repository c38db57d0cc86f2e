compare_dep = declare_dependency(
  link_with: static_library('compare', 'compare.c', dependencies: [support_dep, io_dep]),
  dependencies: io_dep)

suites += {'io': {
  'sources': files('damage.c', 'folders.c', 'number.c', 'properties.c', 'real-runs.c', 'saving.c', 'text.c'),
  'dependencies': compare_dep}}

if mpi.found()
  suites += {'mpi': {'sources': files('mpi.c'), 'dependencies': suites['io']['dependencies']}}
endif
