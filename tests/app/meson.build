if gui and not get_option('libfuzzer')
  executable('window-rounds', 'window-rounds.c', dependencies: [support_dep, window_dep])
  executable('drag-source', 'drag-source.c', dependencies: adwaita_dep)
endif
