editor_sources += files(
  'last-view.c',
  'recent.c',
  'setup.c',
)
