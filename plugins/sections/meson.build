here = plugin_dir / 'sections'
foreach name : ['sections.plugin']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

sections_module = shared_library('sections',
  files(
    'metrics-table.c',
    'sections-plugin.c',
  ),
  dependencies: core_dep,
  install: true,
  install_dir: here,
)
