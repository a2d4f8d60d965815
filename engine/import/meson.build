engine_sources += files('import.c')
