core_sources += files(
  'rdg-input.c',
  'rdg-json.c',
  'scratch-file.c',
  'unpack.c',
)
