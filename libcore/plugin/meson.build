core_sources += files(
  'module.c',
  'narrow.c',
  'rdg-command.c',
  'rdg-feature.c',
  'rdg-importer.c',
  'rdg-invocation.c',
  'rdg-load.c',
  'rdg-module.c',
  'rdg-options.c',
  'rdg-plugin.c',
  'rdg-registry.c',
  'rdg-translator.c',
)
