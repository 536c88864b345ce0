core_sources += files(
  'aggregates.c',
  'evaluate.c',
  'lexer.c',
  'operators.c',
  'parser.c',
  'rdg-formula.c',
)
