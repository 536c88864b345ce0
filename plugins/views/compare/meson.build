fs.copyfile('compare.plugin', kwargs: plugin_file)

compare_module = shared_library('compare',
  files(
    'check.c',
    'compare-plugin.c',
    'comparison-table.c',
    'doubts.c', 'escapes.c',
    'gate.c',
    'limit.c',
    'recent.c',
    'sides.c',
  ),
  dependencies: core_dep,
  kwargs: plugin_library,
)

if gui
  fs.copyfile('ui/compare-ui.plugin', kwargs: plugin_file)
  shared_library('compare-ui',
    files('ui/compare-view.c', 'ui/comparing.c', 'ui/details.c', 'ui/kernel-lists.c', 'ui/pair-rows.c', 'ui/partner-picker.c', 'ui/warning.c'),
    link_with: compare_module,
    dependencies: ui_dep,
    kwargs: plugin_module,
  )
endif
