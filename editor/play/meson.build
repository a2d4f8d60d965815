editor_sources += files(
  'keeping.c',
  'launcher.c',
  'live-session.c',
  'live-values.c',
  'log.c',
  'play-log.c',
  'play.c',
  'timings.c',
  'tweak.c',
  'tweaks.c',
)
