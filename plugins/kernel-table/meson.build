here = plugin_dir / 'kernel-table'
foreach name : ['kernel-table.plugin', 'pack.json']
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

if gui
  fs.copyfile('ui/kernel-table-ui.plugin', install: true, install_dir: here)
  shared_library('kernel-table-ui',
    files(
      'ui/cells.c',
      'ui/column-picker.c',
      'ui/columns.c',
      'ui/duration-plot.c',
      'ui/header.c',
      'ui/listing.c',
      'ui/table-actions.c',
      'ui/table-rows.c',
      'ui/table-view.c',
    ),
    gnu_symbol_visibility: 'hidden',
    dependencies: ui_dep,
    install: true,
    install_dir: here,
  )
endif
