here = plugin_dir / 'clustercockpit'
foreach name : ['clustercockpit.plugin', 'pack.json']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

clustercockpit_module = shared_library('clustercockpit',
  files(
    'archive.c',
    'cluster.c',
    'clustercockpit-plugin.c',
    'job.c',
    'samples.c',
    'series.c',
  ),
  dependencies: [core_dep, dependency('yajl')],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: here,
)
