c_tests += {
  'libcore/test-formula': [],
}
