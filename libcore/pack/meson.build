core_sources += files(
  'pack-metrics.c',
  'rdg-pack-entry.c',
  'rdg-pack.c',
)
