engine_include = include_directories('.')
engine_sources = []
engine_deps = [
  glib_dep,
  cglm_dep,
  epoxy_dep,
  math_dep,
  dependency('gio-2.0', include_type: 'system'),
  dependency('gmodule-no-export-2.0', include_type: 'system'),
  dependency('libcjson', include_type: 'system'),
  dependency('libdw', include_type: 'system'),
]

# What types/folders.c needs to find the other files from the library's place.
install_paths = configuration_data()
install_paths.set_quoted('DIO_LIBDIR', prefix / get_option('libdir'))
foreach name : ['bindir', 'datadir', 'localedir']
  install_paths.set_quoted('DIO_PATH_TO_' + name.to_upper(), prefix_from['libdir'] / get_option(name))
endforeach
configure_file(output: 'install-paths.h', configuration: install_paths)
configure_file(
  input: 'source-folder.txt.in',
  output: 'source-folder.txt',
  configuration: {'folder': meson.project_source_root()},
)

# A folder uses only those above it.
subdir('types')
subdir('source')
subdir('project')
subdir('document')
subdir('structure')
subdir('scene')
subdir('building')
subdir('edits')
subdir('libraries')
subdir('merge')
subdir('models')
subdir('assets')
subdir('shaders')
subdir('signals')
subdir('presets')
subdir('timeline')
subdir('render')
subdir('crowds')
subdir('components')
subdir('import')
subdir('flatten')

if get_option('b_sanitize') == 'thread'
  engine_sources += files('../build-aux/tsan-glib.c')
endif

libdiorama = shared_library(
  'diorama',
  engine_sources,
  dependencies: engine_deps,
  gnu_symbol_visibility: 'hidden',
  c_args: cc.get_supported_arguments('-fno-semantic-interposition', '-fno-plt')
  + (get_option('validate') ? ['-DDIO_VALIDATES'] : []),
  # Nothing may stand in for a public function, so the library's calls of its own are direct.
  link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
  version: meson.project_version(),
  install: true,
)

diorama_dep = declare_dependency(
  link_with: libdiorama,
  include_directories: engine_include,
  dependencies: [glib_dep, math_dep, dependency('gio-2.0', include_type: 'system')],
)

meson.override_dependency('diorama', diorama_dep)

public_headers = ['diorama.h']
foreach line : fs.read('diorama.h').split('\n')
  if line.startswith('#include "')
    public_headers += line.split('"')[1]
  endif
endforeach
install_headers(public_headers, subdir: 'diorama', preserve_path: true)

# Those of the modules lie beside it, also where pkg-config points for a build that is not installed.
foreach name : ['midi', 'osc', 'physics', 'sound']
  configure_file(
    input: '../modules/@0@/diorama-@0@.h'.format(name),
    output: '@PLAINNAME@',
    copy: true,
    install_dir: get_option('includedir') / 'diorama',
  )
endforeach

import('pkgconfig').generate(
  name: 'diorama',
  description: 'The engine of the Diorama scene editor',
  version: meson.project_version(),
  libraries: [libdiorama, math_dep],
  requires: ['glib-2.0 >= 2.74', 'gio-2.0'],
  subdirs: 'diorama',
  variables: {'moduledir': '${libdir}/diorama/modules'},
)

# The library finds these programs beside itself, and once installed in a folder below.
executable(
  'diorama-import',
  importer_sources + child_sources,
  dependencies: [diorama_dep, cglm_dep, importer_deps],
  install: true,
  install_dir: get_option('libdir') / 'diorama',
  install_rpath: '$ORIGIN/..',
)

executable(
  'diorama-translate',
  translator_sources + child_sources,
  dependencies: [diorama_dep, glslang_dep, spirv_cross_dep],
  install: true,
  install_dir: get_option('libdir') / 'diorama',
  install_rpath: '$ORIGIN/..',
)

subdir('process')
subdir('tool')
