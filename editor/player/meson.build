# The player's parts, some of which the editor shares.
editor_sources += files(
  'arguments.c',
  'awake.c',
  'board-window.c',
  'input-relay.c',
  'library-watch.c',
  'main-camera.c',
  'module-watch.c',
  'outputs.c',
  'player-window.c',
  'read-back.c',
  'reloader.c',
  'report.c',
  'runner.c',
  'scene-area.c',
)
