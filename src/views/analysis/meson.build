views_sources += files(
  'diff-flame.c',
  'diff-parts.c',
  'diff.c',
  'finding-list.c',
  'findings.c',
  'scaling-bars.c',
  'scaling-lines.c',
  'scaling.c',
)
