here = plugin_dir / 'kit'
foreach name : ['kit.plugin', 'template.json.in', 'template.plugin.in']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

shared_library('kit',
  files(
    'check-command.c',
    'check-formulas.c',
    'check-manifest.c',
    'check-pack.c',
    'check-trial.c',
    'check.c',
    'kit-plugin.c',
    'names.c',
    'new-command.c',
    'schema.c',
  ),
  dependencies: core_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: here,
)
