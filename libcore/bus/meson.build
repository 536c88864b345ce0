core_sources += files(
  'bus-baselines.c',
  'bus-derive.c',
  'rdg-bus.c',
)
