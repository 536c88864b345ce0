if is_variable('nvidia_module')
  c_tests += {
    'plugins/nvidia/test-line-table': declare_dependency(sources: files('../../../plugins/nvidia/code/line-table.c')),
  }
endif
