editor_include = include_directories('.')
editor_deps = [
  diorama_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]
editor_sources = files(
  'compat-choosers.c',
  'compat-dialogs.c',
)

# A folder for each panel, which adds to editor_sources.

# Everything but main (). Linked whole, because nothing names the GResources in it.
libeditor = static_library(
  'diorama-editor',
  editor_sources,
  include_directories: editor_include,
  dependencies: editor_deps,
)
