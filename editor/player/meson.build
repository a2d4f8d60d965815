# What the player shares with the editor's viewport.
editor_sources += files(
  'input-relay.c',
  'scene-area.c',
)
