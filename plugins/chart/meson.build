here = plugin_dir / 'chart'
fs.copyfile('chart.plugin', install: true, install_dir: here)

shared_library('chart', 'chart-command.c', dependencies: chart_dep, install: true, install_dir: here)
