engine_sources += files(
  'entries.c',
  'flatten.c',
  'forms.c',
  'instances.c',
  'left-out.c',
  'links.c',
  'model-files.c',
  'reprint.c',
  'write.c',
)
