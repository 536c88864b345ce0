here = plugin_dir / 'pytorch'
foreach name : ['pack.json', 'pytorch.plugin', 'sections.json']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

pytorch_module = shared_library('pytorch',
  files(
    'document.c',
    'events.c',
    'header.c',
    'join.c',
    'pytorch-plugin.c',
    'scanner.c',
  ),
  dependencies: core_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: here,
)
