foreach name : ['chart/roofline-chart.plugin', 'pack.json', 'roofline.plugin', 'scheme.json']
  fs.copyfile(name, kwargs: plugin_file)
endforeach

roofline_module = shared_library('roofline',
  files(
    'analyzer.c',
    'calculator.c',
    'ceilings-command.c',
    'model/ceilings.c',
    'model/limits.c',
    'model/modelled.c',
    'model/notes.c',
    'model/own-ceilings.c',
    'model/pass.c',
    'model/reading.c',
    'model/scene.c',
    'model/scheme.c',
    'model/series.c',
    'model/survey.c',
    'model/tally.c',
    'model/visibility-options.c',
    'model/visibility.c',
    'points-command.c',
    'roofline-plugin.c',
  ),
  dependencies: [core_dep, chart_dep.partial_dependency(compile_args: true, includes: true)],
  kwargs: plugin_library,
)

# A module of its own, so that findings and formulas do not wait for Cairo and Pango to load.
roofline_chart_module = shared_library('roofline-chart',
  files(
    'chart/axes.c',
    'chart/cloud.c',
    'chart/describe.c',
    'chart/emphasis.c',
    'chart/fit.c',
    'chart/labels-dots.c',
    'chart/labels-roofs.c',
    'chart/labels.c',
    'chart/legend-paint.c',
    'chart/legend.c',
    'chart/lines.c',
    'chart/marks-paint.c',
    'chart/marks.c',
    'chart/path.c',
    'chart/picking.c',
    'chart/plot.c',
    'chart/roofline-chart.c',
  ),
  link_with: roofline_module,
  dependencies: chart_dep,
  kwargs: plugin_library + {'install_rpath': plugin_module['install_rpath']},
)
roofline_dep = declare_dependency(
  link_with: [roofline_chart_module, roofline_module],
  include_directories: '.',
  dependencies: chart_dep,
)

if gui
  fs.copyfile('ui/roofline-ui.plugin', kwargs: plugin_file)
  shared_library('roofline-ui',
    files(
      'ui/ceilings-editor.c',
      'ui/checklist.c',
      'ui/choosers.c',
      'ui/footer.c',
      'ui/gear.c',
      'ui/roofline-view.c',
    ),
    dependencies: [roofline_dep, ui_dep],
    kwargs: plugin_module,
  )
endif
