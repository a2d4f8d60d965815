tool_sources = files(
  'check.c',
  'dump.c',
  'edit.c',
  'main.c',
  'operations.c',
  'render.c',
  'schema.c',
  'tool.c',
  'types.c',
)
tool_deps = [
  diorama_dep,
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('gio-2.0', include_type: 'system'),
]
