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
