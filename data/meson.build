desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: meson.project_source_root() / 'po',
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)

# The editor reads this copy when it runs from the build directory.
schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')
gnome.post_install(glib_compile_schemas: true)

install_man('man/diorama.1', 'man/diorama-player.1', 'man/diorama-tool.1')
foreach program : ['diorama', 'diorama-player', 'diorama-tool']
  install_data(
    'completion.bash',
    rename: program,
    install_dir: get_option('datadir') / 'bash-completion' / 'completions',
  )
endforeach

# What Help opens. A Python of the user's own may come first on the path, and lack the module.
custom_target(
  output: 'html',
  input: '../build-aux/html_manual.py',
  depfile: 'html.d',
  command: [find_program('/usr/bin/python3', 'python3'), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  install: true,
  install_dir: get_option('datadir') / 'doc' / 'diorama',
)

subdir('icons')
subdir('examples')
