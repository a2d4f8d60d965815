engine_sources += files(
  'export-plan.c',
  'export.c',
  'import.c',
  'move-file.c',
  'parts.c',
  'recipes.c',
)
