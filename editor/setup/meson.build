editor_sources += process_sources
editor_sources += files(
  'last-view.c',
  'recent.c',
  'setup.c',
)
