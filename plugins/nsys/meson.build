here = plugin_dir / 'nsys'
foreach name : ['nsys.plugin', 'pack.json', 'sections.json']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

nsys_module = shared_library('nsys',
  files(
    'launches.c',
    'nsys-plugin.c',
    'ranges.c',
  ),
  dependencies: core_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: here,
)
