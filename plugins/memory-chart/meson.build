here = plugin_dir / 'memory-chart'
foreach name : ['memory-chart.plugin', 'memory-charts.json', 'pack.json']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

memory_chart_module = shared_library('memory-chart',
  files(
    'description-links.c',
    'description.c',
    'layout-lanes.c',
    'layout-rows.c',
    'layout.c',
    'memory-chart.c',
    'memory-command.c',
    'picture-frame.c',
    'picture-paint.c',
    'picture-values.c',
    'picture-words.c',
    'picture.c',
    'readings.c',
    'sources.c',
    'text.c',
    'viewport.c',
  ),
  dependencies: chart_dep,
  link_args: '-Wl,-Bsymbolic-functions',
  install: true,
  install_dir: here,
)

if gui
  fs.copyfile('ui/memory-chart-ui.plugin', install: true, install_dir: here)
  shared_library('memory-chart-ui', 'ui/memory-view.c',
    dependencies: ui_dep,
    link_with: memory_chart_module,
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: here,
    install_rpath: '$ORIGIN',
  )
endif
