core_sources += files(
  'conditions.c',
  'counterpart.c',
  'like-launches.c',
  'noise.c',
  'rdg-difference.c',
  'rdg-pairing.c',
  'time-change.c',
)
