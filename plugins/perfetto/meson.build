here = plugin_dir / 'perfetto'
foreach name : ['amd-sections.json', 'amd.json', 'dispatches.json', 'nvidia.json', 'pack.json', 'perfetto.plugin', 'sections.json']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

perfetto_module = shared_library('perfetto',
  files(
    'clocks.c',
    'counters.c',
    'events.c',
    'framing.c',
    'launches.c',
    'packets.c',
    'perfetto-plugin.c',
    'series.c',
  ),
  dependencies: [core_dep, dependency('libzstd'), dependency('zlib')],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: here,
)
