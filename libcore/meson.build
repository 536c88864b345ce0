# Each folder adds to these. Headers named rdg-*.h are public, and only functions named rdg_* are exported.
core_sources = []
subdir('base')
subdir('bus')
subdir('compare')
subdir('findings')
subdir('format')
subdir('formula')
subdir('io')
subdir('model')
subdir('pack')
subdir('plugin')
subdir('source')
subdir('table')

version_data = configuration_data({'VERSION': meson.project_version(), 'API_VERSION': api_version})
version_data.set('RDG_PEAS_2', peas_2)
configure_file(input: 'rdg-version.h.in', output: 'rdg-version.h', configuration: version_data)

# Tells the library that it lies in a build tree.
configure_file(output: 'uninstalled', configuration: {'UNINSTALLED': true})

libdir_to_datadir = run_command(
  'realpath', '--canonicalize-missing', '--no-symlinks',
  '--relative-to', get_option('prefix') / get_option('libdir'), get_option('prefix') / get_option('datadir'),
  check: true,
).stdout().strip()

core_include = include_directories('.')
core_public_deps = [gio_dep, json_dep, peas_dep, math_dep]
export_args = ['-Wl,--version-script,' + meson.current_source_dir() / 'exports.map', '-Wl,-Bsymbolic-functions']

libcore = shared_library('ridgeline-' + api_version, core_sources,
  c_args: ['-DLIBDIR_TO_DATADIR="@0@"'.format(libdir_to_datadir), '-fno-semantic-interposition'],
  dependencies: core_public_deps + [
    dependency('libzstd'),
    dependency('sqlite3'),
    dependency('yajl'),
    dependency('zlib'),
    cc.find_library('supc++'),
  ],
  link_args: export_args,
  soversion: 0,
  install: true,
)
core_dep = declare_dependency(link_with: libcore, include_directories: core_include, dependencies: core_public_deps)

subdir('chart')
if gui
  subdir('ui')
endif
