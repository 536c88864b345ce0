fs.copyfile('report.plugin', kwargs: plugin_file)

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
  kwargs: plugin_module,
)
