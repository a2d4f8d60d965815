editor_sources += files(
  'list-panel.c',
  'model.c',
  'outline-drag.c',
  'outline-input.c',
  'outline.c',
  'row-view.c',
  'row.c',
  'row-key.c',
  'outline-search.c',
  'outline-views.c',
  'selection-model.c',
)
