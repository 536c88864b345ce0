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
