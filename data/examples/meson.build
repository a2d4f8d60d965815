# The files are made by generate/make_examples.py.
foreach example : [
  'arena',
  'bicycle',
  'line-blending',
  'parade',
  'platformer',
  'sculpture',
  'show',
  'sprites',
  'street',
  'terrace',
  'thousand-sprites',
  'tides',
  'town',
]
  install_subdir(example, install_dir: pkgdatadir / 'examples')
endforeach
