editor_sources += files(
  'choice.c',
  'chooser.c',
  'clipboard.c',
  'commands.c',
  'create.c',
  'delete.c',
  'destination.c',
  'move.c',
  'removal.c',
  'rename.c',
  'restructure.c',
  'search.c',
  'selection.c',
  'step.c',
  'type-chooser.c',
  'used-by.c',
)
editor_sources += gnome.compile_resources('commands-resources', 'commands.gresource.xml', c_name: 'dio_commands')
