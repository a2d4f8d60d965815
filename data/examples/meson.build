# The files are made by generate/make_examples.py.
foreach example : [
  'arena',
  'bicycle',
  'line-blending',
  'parade',
  'sprites',
  'street',
  'thousand-sprites',
]
foreach example : ['bicycle', 'sculpture', 'sprites', 'street']
  install_subdir(example, install_dir: pkgdatadir / 'examples')
endforeach
