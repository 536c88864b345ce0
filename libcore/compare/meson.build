core_sources += files(
  'counterpart.c',
  'rdg-difference.c',
  'rdg-pairing.c',
  'time-change.c',
)
