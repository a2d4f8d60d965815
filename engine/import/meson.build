engine_sources += files(
  'asset-files.c',
  'declared-edits.c',
  'declared.c',
  'export-plan.c',
  'export.c',
  'import.c',
  'move-file.c',
  'new-shader.c',
  'parts.c',
  'recipes.c',
)
