editor_sources += files(
  'actions.c',
  'details.c',
  'editing.c',
  'paint.c',
  'pointer.c',
  'timeline-panel.c',
  'waveform.c',
)
