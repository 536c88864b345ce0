here = plugin_dir / 'report'
fs.copyfile('report.plugin', install: true, install_dir: here)

shared_library('report',
  files(
    'findings.c',
    'grid.c',
    'html.c',
    'kernel.c',
    'markdown.c',
    'overview.c',
    'report-plugin.c',
    'sections.c',
    'sources.c',
  ),
  import('gnome').compile_resources('report-resources', 'report.gresource.xml'),
  dependencies: chart_dep,
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: here,
)
