# The programs are declared here so that Meson builds them side by side in build/bin.

editor_program = executable(
  'diorama',
  '../editor/app/main.c',
  link_whole: libeditor,
  include_directories: editor_include,
  dependencies: editor_deps,
  install: true,
  install_rpath: program_rpath,
)
diorama_tool = executable(
  'diorama-tool',
  tool_sources,
  dependencies: tool_deps,
  install: true,
  install_rpath: program_rpath,
)

# It takes from the editor's library only what it names.
player_program = executable(
  'diorama-player',
  '../editor/player/main.c',
  link_with: libeditor,
  include_directories: editor_include,
  dependencies: editor_deps,
  install: true,
  install_rpath: program_rpath,
)
