here = plugin_dir / 'compare'
foreach name : ['compare.plugin']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

compare_module = shared_library('compare',
  files(
    'changed-metrics.c',
    'check.c',
    'compare-plugin.c',
    'comparison.c',
    'comparison-table.c',
    'comparison-words.c',
    'limit.c',
    'sides.c',
  ),
  dependencies: core_dep,
  install: true,
  install_dir: here,
)

if gui
  fs.copyfile('ui/compare-ui.plugin', install: true, install_dir: here)
  shared_library('compare-ui',
    files(
      'ui/compare-view.c',
      'ui/details.c',
      'ui/pair-rows.c',
      'ui/partner-picker.c',
    ),
    link_with: compare_module,
    dependencies: ui_dep,
    install: true,
    install_dir: here,
    install_rpath: '$ORIGIN',
  )
endif
