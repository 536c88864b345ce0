if is_variable('occupancy_module')
  c_tests += {'plugins/occupancy/test-model': declare_dependency(link_with: occupancy_module)}
endif
