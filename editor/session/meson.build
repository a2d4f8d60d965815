editor_sources += files(
  'anchor.c',
  'item.c',
  'selection-memory.c',
  'session-assets.c',
  'session-learning.c',
  'session-marks.c',
  'session-picking.c',
  'session-selection.c',
  'session.c',
  'settling.c',
)
