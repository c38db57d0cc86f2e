cli_sources = files(
  'arguments.c',
  'commands/calls.c',
  'commands/dump.c',
  'commands/events.c',
  'commands/image.c',
  'commands/merge.c',
  'commands/oss.c',
  'commands/pack.c',
  'commands/routines.c',
  'commands/selective.c',
  'commands/spreadsheets.c',
  'commands/summaries.c',
  'console.c',
  'help.c',
  'ktau-merge.c',
  'options.c',
  'paraprof.c',
  'pprof/listing.c',
  'pprof/pprof.c',
  'pprof/report.c',
  'terminal.c',
  'watch.c',
  cairo.found() ? 'view-choice.c' : 'view-choice-none.c',
)

cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: [io_dep, views_dep]),
  dependencies: [io_dep, views_dep])
