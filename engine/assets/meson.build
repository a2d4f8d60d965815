engine_deps += dependency('gdk-pixbuf-2.0', include_type: 'system')
engine_deps += dependency('dl')
foreach name : ['OpenEXR', 'cairo-svg', 'librsvg-2.0', 'pangocairo', 'pangofc']
  engine_deps += dependency(name, include_type: 'system')
endforeach
engine_sources += files(
  'asset-watch.c',
  'budget.c',
  'cache.c',
  'canvas.c',
  'font.c',
  'image-headers.c',
  'image.c',
  'mesh.c',
  'model-motion.c',
  'model-process.c',
  'model.c',
  'node-keys.c',
  'openexr.c',
  'opening.c',
  'paths.c',
  'radiance.c',
  'recipe.c',
  'requests.c',
  'stand-in-image.c',
  'svg.c',
)
child_sources = files('child-limits.c')
subdir('importer')
