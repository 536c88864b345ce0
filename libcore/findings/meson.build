core_sources += files(
  'rdg-analyzer.c',
  'rdg-collect.c',
  'rdg-finding.c',
)
