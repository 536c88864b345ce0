core_sources += files(
  'csv-numbers.c',
  'csv-scan.c',
  'database-file.c',
  'json-parse.c',
  'numeral.c',
  'rdg-csv.c',
  'rdg-database.c',
  'rdg-input-window.c',
  'rdg-input.c',
  'rdg-json.c',
  'scratch-file.c',
  'unpack.c',
)
