editor_sources += files(
  'keeping.c',
  'launcher.c',
  'log.c',
  'play-log.c',
  'play.c',
  'timings.c',
)
