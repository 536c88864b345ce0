# A plugin's folder is laid out in the build tree as it is when installed.
subdir('vocabulary')

subdir('nvidia')
subdir('amd')
subdir('nsys')
subdir('perfetto')
subdir('pytorch')
subdir('ranks')

subdir('profile')
subdir('kernel-table')
subdir('sections')
subdir('findings')
subdir('source')
subdir('occupancy')
subdir('memory-chart')
subdir('compare')
subdir('chart')
