foreach name : ['vocabulary.plugin', 'pack.json']
  fs.copyfile(name, kwargs: plugin_file)
endforeach
