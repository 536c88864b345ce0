here = plugin_dir / 'source'
fs.copyfile('source.plugin', install: true, install_dir: here)

source_module = shared_library('source',
  files('heat.c', 'lines-command.c', 'lines-text.c', 'source-text.c'),
  dependencies: core_dep,
  install: true,
  install_dir: here,
)

if gui
  fs.copyfile('ui/source-ui.plugin', install: true, install_dir: here)
  shared_library('source-ui',
    files(
      'ui/code-pane.c',
      'ui/code.c',
      'ui/heat-gutter.c',
      'ui/page.c',
      'ui/source-toolbar.c',
      'ui/source-view.c',
    ),
    link_with: source_module,
    dependencies: [ui_dep, dependency('gtksourceview-5', version: '>= 5.6')],
    install: true,
    install_dir: here,
    install_rpath: '$ORIGIN',
  )
endif
