editor_sources += files(
  'tree-panel.c',
)
