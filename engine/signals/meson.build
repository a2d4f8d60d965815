engine_sources += files('learn.c', 'ports.c', 'signals.c', 'sound.c')
