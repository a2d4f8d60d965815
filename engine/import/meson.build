engine_sources += files('export.c', 'import.c', 'recipes.c')
