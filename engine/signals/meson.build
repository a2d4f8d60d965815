engine_sources += files('follow.c',
  'learn.c', 'ports.c', 'recording-text.c', 'recording.c', 'signals.c', 'sound.c', 'video.c')
