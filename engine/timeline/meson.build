engine_sources += files(
  'copied-keys.c',
  'fade.c',
  'key-edit.c',
  'keys.c',
  'score-curve.c',
  'score-sequence.c',
  'score-timeline.c',
  'score.c',
  'sequence-files.c',
  'sequence-keys.c',
)
