i18n = import('i18n')
po = meson.project_source_root() / 'po'

desktop_entry = i18n.merge_file(input: 'paraprof.desktop.in', output: '@BASENAME@', type: 'desktop', po_dir: po,
  install: true, install_dir: datadir / 'applications')
metainfo = i18n.merge_file(input: 'org.paraprof.ParaProf.metainfo.xml.in', output: '@BASENAME@', po_dir: po,
  install: true, install_dir: datadir / 'metainfo')
mime_type = i18n.merge_file(input: 'paraprof.xml.in', output: '@BASENAME@', po_dir: po,
  install: true, install_dir: datadir / 'mime' / 'packages')
install_data('paraprof.svg', install_dir: datadir / 'icons' / 'hicolor' / 'scalable' / 'apps')

# The desktop learns of these files from its caches. A package manager refreshes them itself.
foreach tool, folder : {'update-mime-database': 'mime', 'update-desktop-database': 'applications'}
  refresh = find_program(tool, required: false)
  if refresh.found()
    meson.add_install_script(refresh, get_option('prefix') / datadir / folder, skip_if_destdir: true)
  endif
endforeach
