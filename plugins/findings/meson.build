here = plugin_dir / 'findings'
foreach name : ['findings.plugin', 'pack.json', 'rules.json', 'shorthands.json']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

findings_module = shared_library('findings',
  files(
    'findings-command.c',
    'findings-plugin.c',
    'review.c',
    'rule-wording.c',
    'rulebook.c',
    'rules.c',
  ),
  dependencies: core_dep,
  install: true,
  install_dir: here,
)

if gui
  fs.copyfile('ui/findings-ui.plugin', install: true, install_dir: here)
  shared_library('findings-ui',
    files('ui/card.c', 'ui/findings-view.c', 'ui/ranking.c', 'ui/reading.c'),
    link_with: findings_module,
    dependencies: ui_dep,
    install: true,
    install_dir: here,
    install_rpath: '$ORIGIN',
  )
endif
