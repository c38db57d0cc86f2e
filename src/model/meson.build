model_sources = files(
  'base.c',
  'heap.c',
  'parallel.c',
  'prefix.c',
  'text.c',
  'unit.c',
  'cube/arena.c',
  'cube/cache.c',
  'cube/edits.c',
  'cube/metric.c',
  'cube/profiler.c',
  'cube/names/spellings.c',
  'cube/threads.c',
  'cube/trial.c',
  'cube/variants.c',
  'cube/building/builder.c',
  'cube/building/feed.c',
  'cube/building/fingerprint.c',
  'cube/building/finish.c',
  'cube/building/metadata.c',
  'cube/names/groups.c',
  'cube/names/names.c',
  'cube/names/routine.c',
  'derive/derive.c',
  'derive/dimension.c',
  'derive/formula.c',
  'derive/parse.c',
  'derive/presets.c',
  'query/choices.c',
  'query/filter.c',
  'query/ranking.c',
  'query/recipe.c',
  'query/routines.c',
  'query/selection.c',
  'query/selective.c',
  'table/sort.c',
  'query/stats.c',
  'table/table.c',
  'query/values.c',
)
subdir('analysis')
subdir('calls')
subdir('events')
subdir('threads')
subdir('trace')

model_dep = declare_dependency(
  link_with: static_library('model', model_sources, include_directories: includes, dependencies: glib),
  include_directories: includes,
  dependencies: glib)
