core_sources += files(
  'rdg-listing.c',
  'rdg-source.c',
)
