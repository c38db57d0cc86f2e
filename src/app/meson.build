app_sources = files(
  'app.c',
  'description.c',
  'errand.c',
  'focus.c',
  'job.c',
  'menu.c',
  'popovers.c',
  'session.c',
  'toolkit.c',
  'trail.c',
  'bar/choices.c',
  'bar/option-bar.c',
  'bar/selection-bar.c',
  'bar/thread-picker.c',
  'bar/wrap-box.c',
  'page/canvas-draw.c',
  'page/canvas-keys.c',
  'page/canvas-pointer.c',
  'page/canvas.c',
  'page/prepared.c',
  'page/view-page.c',
  'window/banner.c',
  'window/context-menu.c',
  'window/sidebar.c',
  'window/start-page.c',
  'window/tabs.c',
  'window/window.c',
  'window/actions/actions.c',
  'window/actions/chart.c',
  'window/actions/compare.c',
  'window/actions/file.c',
  'window/actions/view.c',
  'window/opening/opener.c',
  'window/opening/origin.c',
  'window/opening/recent.c',
)

window_ui = meson.project_source_root() / 'data' / 'ui'
app_sources += import('gnome').compile_resources('window-resources', window_ui / 'window.gresource.xml',
  source_dir: window_ui, c_name: 'pp_window', extra_args: '--manual-register')

subdir('library')
subdir('panes')

app_dep = declare_dependency(
  link_with: static_library('app', app_sources, dependencies: [io_dep, views_dep, gtk, sourceview]),
  dependencies: [io_dep, views_dep, gtk])
