tool_sources = files(
  'check.c',
  'dump.c',
  'main.c',
  'schema.c',
  'tool.c',
  'types.c',
)
