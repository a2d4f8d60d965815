editor_sources += files(
  'background-merge.c',
  'export-dialog.c',
  'export.c',
  'file-follower.c',
  'file-window.c',
  'library-follower.c',
  'opening.c',
  'overstep.c',
  'saving.c',
)
