tool_sources = files(
  'build-module.c',
  'check.c',
  'compare.c',
  'dump.c',
  'edit.c',
  'export.c',
  'main.c',
  'new-module.c',
  'operations.c',
  'project.c',
  'reference.c',
  'render.c',
  'run.c',
  'schema.c',
  'streams.c',
  'text-merge.c',
  'tool.c',
  'types.c',
)
tool_sources += process_sources
tool_sources += gnome.compile_resources('tool-resources', 'tool.gresource.xml', c_name: 'dio_tool')
tool_deps = [
  diorama_dep,
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('gio-2.0', include_type: 'system'),
]
