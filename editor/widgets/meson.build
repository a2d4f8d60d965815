editor_sources += files(
  'compat-choosers.c',
  'compat-dialogs.c',
  'focus-keeper.c',
  'icons.c',
  'lazy-rows.c',
  'load-progress.c',
  'number-text.c',
  'opening-dialog.c',
  'panel-bar.c',
  'popups.c',
  'toast.c',
  'widgets.c',
)
