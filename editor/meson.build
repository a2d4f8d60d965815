editor_include = include_directories('.')
editor_deps = [
  diorama_dep,
  epoxy_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]
editor_sources = files(
  'anchor.c',
  'application.c',
  'audience-button.c',
  'background-merge.c',
  'compat-choosers.c',
  'compat-dialogs.c',
  'export-dialog.c',
  'file-follower.c',
  'icons.c',
  'item.c',
  'keep-dialog.c',
  'lazy-rows.c',
  'list-panel.c',
  'live-switch.c',
  'load-progress.c',
  'command-search.c',
  'last-view.c',
  'module-consent.c',
  'module-list.c',
  'window-export.c',
  'panel-bar.c',
  'number-text.c',
  'popups.c',
  'preferences.c',
  'opening-dialog.c',
  'recent.c',
  'scene-switcher.c',
  'selection-memory.c',
  'session-assets.c',
  'session-learning.c',
  'session-marks.c',
  'session-picking.c',
  'session-selection.c',
  'session.c',
  'setup.c',
  'shortcuts.c',
  'toast.c',
  'welcome.c',
  'widgets.c',
  'window-audience.c',
  'window-files.c',
  'window-keys.c',
  'window-opening.c',
  'window-recovery.c',
  'window-play.c',
  'window-project.c',
  'window.c',
  'workspace.c',
)
editor_sources += icon_resources
editor_sources += gnome.compile_resources('editor-resources', 'editor.gresource.xml', c_name: 'dio_editor')

# A folder for each panel, which adds to editor_sources.
subdir('commands')
subdir('conflicts')
subdir('devices')
subdir('history')
subdir('inspector')
subdir('log')
subdir('outline')
subdir('overrides')
subdir('play')
subdir('player')
subdir('problems')
subdir('project')
subdir('recovery')
subdir('resources')
subdir('thumbnails')
subdir('timing')
subdir('tree')
subdir('viewport')

# Everything but main (). Linked whole, because nothing names the GResources in it.
libeditor = static_library(
  'diorama-editor',
  editor_sources,
  c_pch: 'precompiled/toolkit.h',
  # The second folder is for tools that read the compiler's arguments but not its precompiled header.
  include_directories: [editor_include, include_directories('precompiled')],
  dependencies: editor_deps,
)
