shared_module('inject', 'inject.c',
  dependencies: cc.find_library('dl'),
  override_options: ['b_sanitize=none'],
)

if gui
  glib_order = static_library('glib-order', 'glib-order.c', dependencies: gio_dep)
  executable('churn', 'churn.c',
    link_whole: get_option('b_sanitize') == 'thread' ? glib_order : [],
    dependencies: [support_dep, window_dep],
    export_dynamic: true,
  )
endif
