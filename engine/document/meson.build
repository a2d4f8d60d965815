engine_sources += files(
  'adopt.c',
  'document.c',
  'history.c',
  'naming.c',
  'node.c',
  'object.c',
  'problem.c',
  'read.c',
  'save.c',
  'symbols.c',
  'text.c',
  'watch.c',
)
