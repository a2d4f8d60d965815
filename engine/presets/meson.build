engine_sources += files('folder.c', 'preset.c', 'save.c')
