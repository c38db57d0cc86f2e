project('paraprof', 'c',
  version: '1.1.0',
  license: 'BSD-3-Clause',
  meson_version: '>= 0.63',
  default_options: ['c_std=c11', 'buildtype=debugoptimized', 'warning_level=2'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-DG_LOG_DOMAIN="paraprof"',
  cc.get_supported_arguments(
    '-Wno-unused-parameter', '-Wno-missing-field-initializers', '-Wshadow', '-Wstrict-prototypes',
    '-Wmissing-prototypes', '-Wformat=2', '-Wvla', '-Wundef', '-Wwrite-strings', '-Wpointer-arith',
    # Results must not depend on whether the machine fuses a multiplication with an addition.
    '-ffp-contract=off', '-fno-math-errno'),
  language: 'c')

# clang takes a variable that exists for its cleanup, such as a GMutexLocker, for unused.
if cc.get_id() == 'clang'
  add_project_arguments('-Wno-unused-variable', language: 'c')
endif

if get_option('prefer_static')
  add_project_link_arguments('-static', '-s', language: 'c')
  # GIO's pkg-config file asks for libmount, which Debian has only as a shared library and the console does not need.
  gio = [cc.find_library('gio-2.0', static: true), dependency('gobject-2.0', version: '>= 2.68', include_type: 'system')]
else
  gio = dependency('gio-2.0', version: '>= 2.68', include_type: 'system')
endif
glib = [gio, dependency('threads'), cc.find_library('m', required: false)]
zlib = dependency('zlib')
libdeflate = dependency('libdeflate', required: get_option('libdeflate'))
sqlite = dependency('sqlite3', required: get_option('sqlite'))
otf2 = dependency('otf2', required: get_option('otf2'), include_type: 'system')
gtk = dependency('gtk4', version: '>= 4.8', required: get_option('gui'), include_type: 'system')
cairo = dependency('pangocairo', required: gtk.found() ? true : get_option('images'), include_type: 'system')
graphviz = dependency('libgvc', required: get_option('graphviz').require(cairo.found()), include_type: 'system')
sourceview = dependency('gtksourceview-5', required: get_option('sourceview').require(gtk.found()),
  include_type: 'system')
mpi = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system')

# What GTK deprecated after 4.8 has no replacement in 4.8.
if gtk.found() and gtk.version().version_compare('>= 4.10')
  add_project_arguments('-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', language: 'c')
endif

config = configuration_data()
config.set_quoted('PP_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
foreach name, dep : {'LIBDEFLATE': libdeflate, 'SQLITE': sqlite, 'OTF2': otf2, 'GUI': gtk, 'CAIRO': cairo,
                     'GRAPHVIZ': graphviz, 'SOURCEVIEW': sourceview}
  config.set10('HAVE_' + name, dep.found())
endforeach
configure_file(output: 'config.h', configuration: config)
includes = include_directories('.', 'src')

subdir('src')
subdir('po')

paraprof = executable('paraprof', 'src/main.c', dependencies: [cli_dep, app_dep], install: true)

# One program that goes by the name it is called by.
executables = {'paraprof': paraprof}
foreach name : ['pprof', 'perfexplorer', 'ktau_profile_merge', 'ktau_profile_merge.py']
  executables += {name: custom_target(output: name, command: ['ln', '-sf', 'paraprof', '@OUTPUT@'], depends: paraprof,
    build_by_default: true)}
  install_symlink(name, pointing_to: 'paraprof', install_dir: get_option('bindir'))
endforeach
if mpi.found()
  executables += {'paraprof-mpi': executable('paraprof-mpi', mpi_sources, dependencies: [cli_dep, mpi], install: true)}
endif

# All that the programs need to run from the build folder.
programs = catalogues + [custom_target(output: 'examples', build_by_default: true,
  command: ['ln', '-sfn', meson.project_source_root() / 'data' / 'examples', '@OUTPUT@'])]
foreach name, program : executables
  programs += program
endforeach
alias_target('programs', programs)

subdir('data')
if get_option('tests')
  subdir('tests')
  subdir('bench')
endif
