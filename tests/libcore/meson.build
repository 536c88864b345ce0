c_tests += {
  'libcore/test-baselines': [],
  'libcore/test-compare': [],
  'libcore/test-csv': [cc.find_library('csv')],
  'libcore/test-database': [dependency('sqlite3')],
  'libcore/test-formula': [],
  'libcore/test-spans': [],
}
