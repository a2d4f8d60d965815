editor_include = include_directories('.')
editor_deps = [
  diorama_dep,
  epoxy_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]
if dependency('gtk4').get_variable('targets').contains('x11')
  editor_deps += dependency('x11', include_type: 'system')
endif
editor_sources = [
  icon_resources,
  gnome.compile_resources('editor-resources', 'editor.gresource.xml', c_name: 'dio_editor'),
]

# Each folder adds to editor_sources.
subdir('app')
subdir('browser')
subdir('board')
subdir('commands')
subdir('conflicts')
subdir('devices')
subdir('files')
subdir('history')
subdir('inspector')
subdir('log')
subdir('modules')
subdir('outline')
subdir('overrides')
subdir('parameters')
subdir('passes')
subdir('play')
subdir('player')
subdir('problems')
subdir('project')
subdir('recovery')
subdir('resources')
subdir('session')
subdir('setup')
subdir('thumbnails')
subdir('timeline')
subdir('timing')
subdir('tree')
subdir('viewport')
subdir('widgets')

# Everything but main (). Linked whole, because nothing names the GResources in it.
libeditor = static_library(
  'diorama-editor',
  editor_sources,
  c_pch: 'precompiled/toolkit.h',
  # The second folder is for tools that read the compiler's arguments but not its precompiled header.
  include_directories: [editor_include, include_directories('precompiled')],
  dependencies: editor_deps,
)
