core_sources += files(
  'rdg-table.c',
  'write-data.c',
  'write-text.c',
)
