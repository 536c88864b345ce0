here = plugin_dir / 'nvidia'
foreach name : [
  'export-labels.json',
  'nvidia.plugin',
  'pack.json',
  'sections.json',
]
  fs.copyfile(name, install: true, install_dir: here)
endforeach

nvidia_module = shared_library('nvidia',
  files(
    'export/builder.c',
    'export/csv-export.c',
    'export/export.c',
    'export/text-export.c',
    'metric-name.c',
    'nvidia-plugin.c',
    'report/capture-details.c',
    'report/container.c',
    'report/embedded-sections.c',
    'report/launches.c',
    'report/metrics.c',
    'report/nvtx.c',
    'report/report.c',
  ),
  dependencies: core_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: here,
)
