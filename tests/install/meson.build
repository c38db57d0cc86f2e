if not meson.can_run_host_binaries()
  subdir_done()
endif

# Validators of the files that are installed beside the programs.
validations = {'man-pages': ['mandoc', ['-Tlint', '-Wwarning', man_pages]]}
installed = man_pages
if gtk.found()
  installed += [desktop_entry, metainfo, mime_type]
  validations += {
    'desktop-entry': ['desktop-file-validate', [desktop_entry]],
    'appstream': ['appstreamcli', ['validate', '--no-net', metainfo]],
  }
endif
foreach name, validation : validations
  validator = find_program(validation[0], required: false)
  if validator.found()
    test('install-' + name, validator, args: validation[1], suite: 'install')
  endif
endforeach

# Few machines have the German locale, so the tests compile their own.
if catalogues.length() == 0 or not import('fs').is_file('/usr/share/i18n/locales/de_DE')
  warning('The tests of installing and of German are left out: they need msgfmt and the sources of the locales.')
  subdir_done()
endif
german = custom_target(output: 'de_DE.UTF-8', build_by_default: false,
  command: ['localedef', '--no-archive', '-i', 'de_DE', '-f', 'UTF-8', meson.current_build_dir() / 'de_DE.UTF-8'])

german_env = {'LOCPATH': meson.current_build_dir()}
suites += {'install': {
  'sources': files('completion.c', 'language.c', 'prefix.c'),
  'dependencies': io_dep,
  'depends': [german, installed],
  'env': german_env + {'PP_PREFIX': get_option('prefix')},
}}
if gtk.found()
  suites += {'german': {'sources': files('window.c'), 'dependencies': drive_dep, 'depends': german, 'timeout': 900,
    'env': german_env + {'LC_ALL': 'de_DE.UTF-8'}}}
endif
