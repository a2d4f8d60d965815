engine_sources += files('base.c')
