engine_sources += files('build.c', 'diagnostics.c', 'source.c')
