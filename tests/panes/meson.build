if gtk.found()
  suites += {'panes': {
    'sources': files('dialogs.c', 'inspector.c', 'rows.c', 'settings.c', 'source.c', 'stored.c', 'table.c'),
    'dependencies': declare_dependency(
      link_with: static_library('stage', 'stage.c', dependencies: [support_dep, desktop_dep]),
      dependencies: desktop_dep),
  }}
endif
