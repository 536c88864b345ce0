if is_variable('roofline_dep')
  c_tests += {'plugins/roofline/test-plot': roofline_dep}
endif
