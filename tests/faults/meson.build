shared_module('inject', 'inject.c',
  dependencies: cc.find_library('dl'),
  override_options: ['b_sanitize=none'],
)

if gui
  executable('churn', 'churn.c', get_option('b_sanitize') == 'thread' ? 'glib-order.c' : [],
    dependencies: [support_dep, window_dep],
    export_dynamic: true,
  )
endif
