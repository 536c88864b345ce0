here = plugin_dir / 'sql'
foreach name : ['sql.plugin']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

sql_module = shared_library('sql',
  files(
    'command-table.c',
    'export.c',
    'export-format.c',
    'export-metrics.c',
    'import.c',
    'import-metrics.c',
    'instance-decoder.c',
    'query.c',
    'row-index.c',
    'sql-plugin.c',
    'writer.c',
  ),
  dependencies: [core_dep, dependency('sqlite3')],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: here,
)
