if is_variable('findings_module')
  c_tests += {'plugins/findings/test-rules': []}
endif
