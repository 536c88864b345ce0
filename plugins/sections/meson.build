here = plugin_dir / 'sections'
foreach name : ['sections.plugin']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

sections_module = shared_library('sections',
  files(
    'bars.c',
    'explain-command.c',
    'explanation.c',
    'metrics-table.c',
    'sections-command.c',
    'sections-plugin.c',
    'sections.c',
    'tables.c',
    'wording.c',
  ),
  dependencies: core_dep,
  install: true,
  install_dir: here,
)

if gui
  fs.copyfile('ui/sections-ui.plugin', install: true, install_dir: here)
  shared_library('sections-ui',
    files(
      'ui/explanation-popover.c',
      'ui/metrics-actions.c',
      'ui/metrics-view.c',
      'ui/page-cells.c',
      'ui/page-layout.c',
      'ui/section-widgets.c',
    ),
    link_with: sections_module,
    dependencies: ui_dep,
    install: true,
    install_dir: here,
    install_rpath: '$ORIGIN',
  )
endif
