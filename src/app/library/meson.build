app_sources += files('changes.c', 'open.c', 'panel.c', 'report-dialog.c', 'rows.c')
