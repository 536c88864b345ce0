core_sources += files(
  'metric-reference.c',
  'pack-metrics.c',
  'rdg-pack-entry.c',
  'rdg-pack.c',
)
