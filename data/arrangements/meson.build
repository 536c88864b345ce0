foreach name : ['overview', 'kernel-detail', 'roofline', 'memory', 'compare', 'source']
  fs.copyfile(name + '.json', install: true, install_dir: data_dir / 'arrangements')
endforeach
