subdir('samples')
subdir('schemas')

install_subdir(meson.project_source_root() / 'docs',
  install_dir: get_option('datadir') / 'doc' / 'ridgeline',
  strip_directory: true,
)

bash_dir = get_option('datadir') / 'bash-completion' / 'completions'
# Debian's zsh has no site-functions under /usr.
is_debian_system = get_option('prefix') == '/usr' and fs.exists('/etc/debian_version')
zsh_dir = get_option('datadir') / 'zsh' / (is_debian_system ? 'vendor-completions' : 'site-functions')
foreach program : gui ? ['ridgeline-cli', 'ridgeline'] : ['ridgeline-cli']
  install_data('completion' / program + '.bash', rename: program, install_dir: bash_dir)
  install_data('completion' / program + '.zsh', rename: '_' + program, install_dir: zsh_dir)
endforeach
install_data('completion/ridgeline-cli.fish', install_dir: get_option('datadir') / 'fish' / 'vendor_completions.d')

if gui
  subdir('arrangements')
  subdir('desktop')

  # The window reads its own compiled copy, so that it needs no place in the system's search path.
  custom_target('gschemas.compiled',
    input: app_id + '.gschema.xml',
    output: 'gschemas.compiled',
    command: ['glib-compile-schemas', '--strict', '--targetdir', '@OUTDIR@', '@CURRENT_SOURCE_DIR@'],
    install: true,
    install_dir: data_dir,
  )
  install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
  install_data('icons' / app_id + '.svg', install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'scalable' / 'apps')

  gnome.post_install(
    glib_compile_schemas: true,
    update_desktop_database: find_program('update-desktop-database', required: false).found(),
    update_mime_database: find_program('update-mime-database', required: false).found(),
  )
endif
