here = plugin_dir / 'nvidia'
foreach name : [
  'collect.json',
  'export-labels.json',
  'findings.json',
  'findings-roles.json',
  'line-measures.json',
  'nvidia.plugin',
  'memory.json',
  'memory-charts.json',
  'memory-metrics.json',
  'occupancy.json',
  'pack.json',
  'sections.json',
]
  fs.copyfile(name, install: true, install_dir: here)
endforeach

nvidia_module = shared_library('nvidia',
  files(
    'code/cubin.c',
    'code/disassembler.c',
    'code/line-table.c',
    'export/builder.c',
    'export/csv-export.c',
    'export/export.c',
    'export/text-export.c',
    'metric-name.c',
    'nvidia-plugin.c',
    'report/advice.c',
    'report/capture-details.c',
    'report/container.c',
    'report/embedded-sections.c',
    'report/launches.c',
    'report/metrics.c',
    'report/nvtx.c',
    'report/report.c',
    'report/sources.c',
  ),
  dependencies: [core_dep, dependency('libelf')],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: here,
)
