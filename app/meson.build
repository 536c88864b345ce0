# As an RPATH, unlike a RUNPATH, this also finds the libraries that plugins need.
app_rpath = '$ORIGIN' / bindir_to_libdir
app_link_args = ['-Wl,--disable-new-dtags']

# The second folder is for the Debian package's own copy of libpeas; build-aux/package says why.
cli_rpath = app_rpath + ':' + app_rpath / 'ridgeline'

programs = [
  executable('ridgeline-cli',
    files(
      'cli/arguments.c',
      'cli/completion.c',
      'cli/heap.c',
      'cli/help.c',
      'cli/main.c',
    ),
    dependencies: core_dep,
    link_args: app_link_args,
    install: true,
    install_rpath: cli_rpath,
    # Meson would otherwise keep room for it with a relative folder, in which every library is then sought.
    build_rpath: cli_rpath,
  ),
]

if gui
  subdir('window')
  programs += executable('ridgeline', 'window/main.c',
    dependencies: window_dep,
    link_args: app_link_args,
    install: true,
    install_rpath: app_rpath,
  )
endif

foreach program : programs
  custom_target(program.name() + '.1',
    input: meson.project_source_root() / 'data' / 'man' / program.name() + '.1.in',
    output: program.name() + '.1',
    depfile: program.name() + '.1.d',
    command: [meson.project_source_root() / 'build-aux' / 'make-manual', program, '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach
