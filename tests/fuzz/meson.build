# build-aux/fuzz builds these with libFuzzer. Otherwise replay.c drives them, for test_quick_pass.py.
fuzz_dep = declare_dependency(
  link_whole: static_library('fuzz',
    ['entry.c', 'exercise.c', 'mutate.c'] + (get_option('libfuzzer') ? [] : ['replay.c']),
    dependencies: [support_dep, chart_dep],
  ),
  link_args: get_option('libfuzzer') ? ['-fsanitize=fuzzer'] : [],
  dependencies: [support_dep, chart_dep],
)

foreach name : ['formula', 'layout', 'pack', 'profile']
  executable('fuzz-' + name, 'fuzz-' + name + '.c', dependencies: fuzz_dep)
endforeach

executable('fuzz-cubin', 'fuzz-cubin.c',
  objects: nvidia_module.extract_objects('code/cubin.c', 'code/line-table.c'),
  dependencies: [fuzz_dep, dependency('libelf')],
)

if gui
  executable('fuzz-arrangement', 'fuzz-arrangement.c',
    objects: libwindow.extract_objects('dock/layout.c'),
    dependencies: [fuzz_dep, adwaita_dep.partial_dependency(compile_args: true)],
  )
endif
