core_sources += files(
  'conditions.c',
  'counterpart.c',
  'rdg-difference.c',
  'rdg-pairing.c',
  'time-change.c',
)
