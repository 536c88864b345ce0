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

if gui
  fs.copyfile('ui/profile-ui.plugin', install: true, install_dir: here)
  shared_library('profile-ui', 'ui/profile-view.c', dependencies: ui_dep, install: true, install_dir: here)
endif
