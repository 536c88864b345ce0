window_resources = gnome.compile_resources('window-resources', 'window.gresource.xml',
  source_dir: ['.', meson.project_source_root() / 'data' / 'icons'],
)

# A library, so that tests and benchmarks can run the real window in their own process.
window_args = ['-DAPP_ID="@0@"'.format(app_id)]
libwindow = static_library('window',
  files(
    'application.c',
    'arrangement-menu.c',
    'baseline-menu.c',
    'dialogs.c',
    'dock/arrangements.c',
    'dock/dock-actions.c',
    'dock/dock-drag.c',
    'dock/dock-windows.c',
    'dock/dock.c',
    'dock/layout.c',
    'dock/stored-file.c',
    'dock/view-host.c',
    'file-watch.c',
    'header-button.c',
    'notice.c',
    'opener.c',
    'preferences-renames.c',
    'preferences.c',
    'settings.c',
    'shortcuts.c',
    'strip.c',
    'welcome.c',
    'window-files.c',
    'window-header.c',
    'window.c',
  ),
  window_resources,
  c_args: window_args,
  dependencies: ui_dep,
)
window_dep = declare_dependency(
  link_whole: libwindow,
  compile_args: window_args,
  include_directories: include_directories('.'),
  dependencies: ui_dep,
)
