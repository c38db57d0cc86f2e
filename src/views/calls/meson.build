views_sources += files(
  'call-parts.c',
  'callgraph.c',
  'diagram.c',
  'dot.c',
  'flame-layout.c',
  'flame.c',
  'phases.c',
  'tables.c',
)
