json_sources = files(
  'base.c',
  'property-path.c',
  'reader.c',
  'scan-validate.c',
  'scan.c',
  'value-text.c',
  'value.c',
)
engine_sources += json_sources
engine_sources += files(
  'arrays.c',
  'builtin.c',
  'data.c',
  'decode.c',
  'folders.c',
  'listeners.c',
  'memory.c',
  'module.c',
  'numbers.c',
  'progress.c',
  'property.c',
  'shape.c',
  'spelling.c',
  'type.c',
  'workers.c',
)
