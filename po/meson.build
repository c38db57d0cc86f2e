catalogues = []
if find_program('msgfmt', required: gtk.found()).found()
  catalogues = import('i18n').gettext(meson.project_name(), preset: 'glib')[0]
endif
