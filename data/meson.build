subdir('samples')

if gui
  subdir('arrangements')

  # The window reads its own compiled copy, so that it needs no place in the system's search path.
  custom_target('gschemas.compiled',
    input: app_id + '.gschema.xml',
    output: 'gschemas.compiled',
    command: ['glib-compile-schemas', '--strict', '--targetdir', '@OUTDIR@', '@CURRENT_SOURCE_DIR@'],
    install: true,
    install_dir: data_dir,
  )
endif
