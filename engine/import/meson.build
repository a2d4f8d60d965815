engine_sources += files(
  'asset-files.c',
  'export-plan.c',
  'export.c',
  'import.c',
  'move-file.c',
  'parts.c',
  'recipes.c',
)
