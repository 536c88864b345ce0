here = plugin_dir / 'occupancy'
fs.copyfile('occupancy.plugin', install: true, install_dir: here)

occupancy_module = shared_library('occupancy',
  files('chart.c', 'model.c', 'occupancy-command.c', 'occupancy-plugin.c', 'panel.c', 'shape.c', 'wording.c'),
  dependencies: chart_dep,
  install: true,
  install_dir: here,
)

if gui
  fs.copyfile('ui/occupancy-ui.plugin', install: true, install_dir: here)
  shared_library('occupancy-ui',
    files('ui/occupancy-view.c'),
    link_with: occupancy_module,
    dependencies: ui_dep,
    install: true,
    install_dir: here,
    install_rpath: '$ORIGIN',
  )
endif
