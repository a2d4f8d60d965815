engine_sources += files('files.c', 'learn.c')
