here = plugin_dir / 'profile'
foreach name : ['profile.plugin']
  fs.copyfile(name, install: true, install_dir: here)
endforeach

profile_module = shared_library('profile',
  files(
    'info-command.c',
  ),
  dependencies: core_dep,
  install: true,
  install_dir: here,
)
