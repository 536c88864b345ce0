# `run` uses these programs, in a release build.
if is_variable('roofline_chart_module')
  benchmark('roofline',
    executable('bench-roofline', 'bench-roofline.c', dependencies: [support_dep, chart_dep]),
    depends: roofline_chart_module,
    timeout: 300,
  )
endif

if is_variable('timeline_module')
  benchmark('timeline',
    executable('bench-timeline', 'bench-timeline.c', dependencies: [support_dep, chart_dep]),
    depends: timeline_module,
    timeout: 300,
  )
endif

if gui
  executable('bench-window', 'bench-window.c', 'loop-watch.c', dependencies: window_dep, export_dynamic: true)
endif
