engine_deps += dependency('gdk-pixbuf-2.0', include_type: 'system')
engine_deps += dependency('dl')
engine_deps += dependency('OpenEXR', include_type: 'system')
engine_deps += dependency('cairo-svg', include_type: 'system')
engine_deps += dependency('librsvg-2.0', include_type: 'system')
engine_deps += dependency('pangocairo', include_type: 'system')
engine_deps += dependency('pangofc', include_type: 'system')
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
  'orientation.c',
  'paths.c',
  'radiance.c',
  'recipe.c',
  'requests.c',
  'stand-in-image.c',
  'svg.c',
)
child_sources = files('child-limits.c')
subdir('importer')
