engine_sources += files(
  'follow.c',
  'identities.c',
  'lending.c',
  'libraries.c',
  'merging.c',
  'roster-merge.c',
  'roster.c',
  'shelf.c',
  'successors.c',
  'upkeep.c',
  'use.c',
)
