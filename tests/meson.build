support_dep = declare_dependency(
  link_with: static_library('support', 'support/support.c', dependencies: model_dep),
  include_directories: include_directories('.'),
  dependencies: model_dep)
compare_dep = declare_dependency(
  link_with: static_library('compare', 'support/compare.c', dependencies: [support_dep, io_dep]),
  dependencies: io_dep)

# Each folder adds to this: suite name -> {'sources': test files, 'dependencies': ..., optional 'timeout', 'env'
# and 'depends'}.
suites = {}
subdir('model')
subdir('io')
subdir('ktau')
subdir('other')
subdir('cli')
subdir('views')
subdir('calls')
subdir('app')
subdir('panes')
subdir('fuzz')
subdir('analysis')
subdir('trace')
subdir('library')
subdir('install')

test_env = {
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'LC_ALL': 'C.UTF-8',
  # Else LeakSanitizer does not see objects and errors.
  'G_SLICE': 'always-malloc',
  # The slower unwinder sees through GLib's frames, which the suppressions need.
  'ASAN_OPTIONS': 'fast_unwind_on_malloc=0:malloc_context_size=10',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support' / 'leaks.supp',
}
# GTK's file dialog leaks, in places too deep to suppress. Closing a window in a test still checks that its session,
# and so every run, is freed.
with_file_dialogs = ['app-files', 'app-random', 'library-app-window']

foreach suite, setup : suites
  foreach source : setup['sources']
    name = suite + '-' + import('fs').stem(source)
    env = test_env + setup.get('env', {}) + (name in with_file_dialogs ? {'ASAN_OPTIONS': 'detect_leaks=0'} : {})
    test(name, executable(name, source, dependencies: [support_dep, setup['dependencies']]),
      suite: suite, protocol: 'tap', env: env, depends: [programs, setup.get('depends', [])],
      timeout: setup.get('timeout', 300))
  endforeach
endforeach
