po_dir = meson.project_source_root() / 'po'

# The entry has the whole path, since a desktop's search path rarely holds the user's prefix.
desktop_entry = configure_file(input: app_id + '.desktop.in', output: '@PLAINNAME@', configuration: {'bindir': bindir})

foreach file : [
  {'input': desktop_entry, 'name': '.desktop', 'type': 'desktop', 'folder': 'applications'},
  {'input': app_id + '.metainfo.xml.in', 'name': '.metainfo.xml', 'type': 'xml', 'folder': 'metainfo'},
]
  import('i18n').merge_file(
    input: file['input'],
    output: app_id + file['name'],
    type: file['type'],
    po_dir: po_dir,
    install: true,
    install_dir: get_option('datadir') / file['folder'],
  )
endforeach

install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: get_option('datadir') / 'mime' / 'packages')
