here = plugin_dir / 'roofline'
foreach name : ['pack.json', 'roofline.plugin', 'scheme.json']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

roofline_module = shared_library('roofline',
  files(
    'ceilings-command.c',
    'chart/axes.c',
    'chart/cloud.c',
    'chart/describe.c',
    'chart/labels.c',
    'chart/legend.c',
    'chart/lines.c',
    'chart/marks.c',
    'chart/picking.c',
    'chart/plot.c',
    'chart/roofline-chart.c',
    'model/ceilings.c',
    'model/notes.c',
    'model/reading.c',
    'model/scene.c',
    'model/scheme.c',
    'model/survey.c',
    'model/visibility.c',
    'points-command.c',
    'roofline-plugin.c',
  ),
  c_args: '-fno-semantic-interposition',
  link_args: '-Wl,-Bsymbolic-functions',
  dependencies: chart_dep,
  install: true,
  install_dir: here,
)
roofline_dep = declare_dependency(link_with: roofline_module, include_directories: '.', dependencies: chart_dep)
