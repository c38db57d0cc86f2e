app_sources += files(
  'derived/derived-panel.c',
  'derived/formulas.c',
  'dialogs/color-dialog.c',
  'dialogs/dialog.c',
  'dialogs/edit-dialogs.c',
  'dialogs/group-changer.c',
  'dialogs/phase-dialog.c',
  'dialogs/preferences-dialog.c',
  'dialogs/selective-dialog.c',
  'inspector/inspector.c',
  'inspector/report.c',
  'inspector/spread.c',
  'legend/function-picker.c',
  'legend/legends.c',
  'legend/listing.c',
  'legend/name-list.c',
  'legend/name-rows.c',
  'panes.c',
  'settings/colors.c',
  'settings/preferences.c',
  'settings/settings.c',
  'source/run-folders.c',
  'source/source-file.c',
  'table/rows.c',
  'table/table-cells.c',
  'table/table-columns.c',
  'table/table-export.c',
  'table/table-input.c',
  'table/table-list.c',
  'table/table-pane.c',
  'widgets/cell.c',
  'widgets/choose-path.c',
  'widgets/index-list.c',
  'widgets/lists.c',
  'widgets/names.c',
  'widgets/pane.c',
)

if sourceview.found()
  app_sources += files('source/source-pane.c', 'source/source-text.c')
else
  app_sources += files('source/source-missing.c')
endif

panes_ui = meson.project_source_root() / 'data' / 'ui' / 'panes'
app_sources += import('gnome').compile_resources('panes-resources', panes_ui / 'panes.gresource.xml',
  source_dir: panes_ui, c_name: 'pp_panes', extra_args: '--manual-register')
