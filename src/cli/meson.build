cli_sources = files()

cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: [io_dep, views_dep]),
  dependencies: [io_dep, views_dep])
