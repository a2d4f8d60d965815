# The files are made by generate/make_examples.py.
foreach example : ['bicycle', 'sprites', 'street']
  install_subdir(example, install_dir: pkgdatadir / 'examples')
endforeach
