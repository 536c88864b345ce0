here = plugin_dir / 'kernel-table'
foreach name : ['kernel-table.plugin']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

kernel_table_module = shared_library('kernel-table',
  files(
    'kernel-commands.c',
  ),
  dependencies: core_dep,
  install: true,
  install_dir: here,
)
