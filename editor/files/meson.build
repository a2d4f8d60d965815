editor_sources += files(
  'background-merge.c',
  'export-dialog.c',
  'file-follower.c',
  'module-consent.c',
)
