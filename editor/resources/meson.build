editor_sources += files(
  'pictures.c',
  'resource-panel.c',
  'thumbnail.c',
)
