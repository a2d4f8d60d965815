engine_sources += files(
  'bonds.c',
  'follow.c',
  'hierarchy.c',
  'input.c',
  'lifecycle.c',
  'pose.c',
  'problems.c',
  'query.c',
  'scene.c',
  'slots.c',
  'variants.c',
  'world.c',
)
