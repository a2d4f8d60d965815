engine_deps += dependency('gdk-pixbuf-2.0', include_type: 'system')
engine_deps += dependency('dl')
engine_sources += files(
  'asset-watch.c',
  'budget.c',
  'cache.c',
  'image.c',
  'mesh.c',
  'model-motion.c',
  'model-process.c',
  'model.c',
  'opening.c',
  'paths.c',
  'recipe.c',
  'requests.c',
)
subdir('importer')
