here = plugin_dir / 'ranks'
foreach name : ['ranks.plugin']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

ranks_module = shared_library('ranks',
  files(
    'ranks-command.c',
    'ranks-plugin.c',
  ),
  dependencies: core_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: here,
)
