editor_sources += files(
  'application.c',
  'audience-button.c',
  'command-search.c',
  'keep-dialog.c',
  'live-switch.c',
  'preferences.c',
  'scene-switcher.c',
  'shortcuts.c',
  'welcome.c',
  'window-play.c',
  'window.c',
  'workspace.c',
)
