libui = shared_library('ridgeline-ui-' + api_version,
  files(
    'rdg-chart-area.c',
    'rdg-empty-state.c',
    'rdg-percent-bar.c',
    'rdg-view.c',
    'rdg-widgets.c',
  ),
  dependencies: [chart_dep, adwaita_dep],
  link_args: export_args,
  soversion: 0,
  install: true,
)
ui_dep = declare_dependency(link_with: libui, dependencies: [chart_dep, adwaita_dep])
