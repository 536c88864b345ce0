here = plugin_dir / 'vocabulary'
foreach name : ['vocabulary.plugin', 'pack.json']
  fs.copyfile(name, install: true, install_dir: here)
endforeach
