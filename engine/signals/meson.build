engine_sources += files('learn.c', 'ports.c', 'recording-text.c', 'recording.c', 'signals.c', 'sound.c')
