engine_sources += files(
  'stock.c',
  'transform.c',
)
