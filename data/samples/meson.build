foreach name : ['tour-before.ncu-repz', 'tour-after.ncu-repz', 'tour.cu']
  fs.copyfile(name, install: true, install_dir: data_dir / 'samples')
endforeach
