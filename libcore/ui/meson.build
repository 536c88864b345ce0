libui = shared_library('ridgeline-ui-' + api_version,
  files(
    'rdg-chart-area.c',
    'rdg-empty-state.c',
    'rdg-job.c',
    'rdg-percent-bar.c',
    'rdg-sheet.c',
    'rdg-view.c',
    'rdg-widgets.c',
    'sheet-input.c',
    'sheet-item.c',
    'wrap-box.c',
  ),
  dependencies: [chart_dep, adwaita_dep],
  link_args: export_args,
  soversion: 0,
  install: true,
)
ui_dep = declare_dependency(link_with: libui, dependencies: [chart_dep, adwaita_dep])
