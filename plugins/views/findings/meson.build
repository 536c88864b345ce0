foreach name : ['findings.plugin', 'pack.json', 'rules.json', 'run-rules.json', 'shorthands.json']
  fs.copyfile(name, kwargs: plugin_file)
endforeach

findings_module = shared_library('findings',
  files('findings-command.c', 'findings-plugin.c', 'findings-table.c', 'rule-wording.c', 'rulebook.c', 'rules.c'),
  dependencies: core_dep,
  kwargs: plugin_library,
)

if gui
  fs.copyfile('ui/findings-ui.plugin', kwargs: plugin_file)
  shared_library('findings-ui',
    files('ui/card.c', 'ui/findings-sheet.c', 'ui/findings-view.c', 'ui/page.c', 'ui/ranking.c', 'ui/reading.c'),
    link_with: findings_module,
    dependencies: ui_dep,
    kwargs: plugin_module,
  )
endif
