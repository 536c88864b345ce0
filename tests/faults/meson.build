shared_module('inject', 'inject.c',
  dependencies: cc.find_library('dl'),
  override_options: ['b_sanitize=none'],
)

glib_order = static_library('glib-order', 'glib-order.c', dependencies: gio_dep)
threads_dep = get_option('b_sanitize') == 'thread' ? declare_dependency(link_whole: glib_order, link_args: '-rdynamic') : []

if gui
  executable('churn', 'churn.c', dependencies: [support_dep, window_dep, threads_dep], export_dynamic: true)
endif
