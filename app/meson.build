app_rpath = get_option('prefix') / get_option('libdir')

executable('ridgeline-cli',
  files(
    'cli/arguments.c',
    'cli/help.c',
    'cli/main.c',
  ),
  dependencies: core_dep,
  install: true,
  install_rpath: app_rpath,
)

if gui
  subdir('window')
  executable('ridgeline', 'window/main.c', dependencies: window_dep, install: true, install_rpath: app_rpath)
endif
