project(
  'diorama',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: [
    'c_std=c11',
    'warning_level=2',
    'buildtype=debugoptimized',
    'pkgconfig.relocatable=true',
  ],
)

fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.diorama.Diorama'
prefix = get_option('prefix')
pkgdatadir = prefix / get_option('datadir') / 'diorama'
module_dir = get_option('libdir') / 'diorama' / 'modules'

# The way back to the prefix. It is relative, so that an installation may be moved.
prefix_from = {}
foreach name : ['bindir', 'libdir']
  steps = []
  foreach part : get_option(name).split('/')
    steps += '..'
  endforeach
  prefix_from += {name: get_option(name).startswith('/') ? prefix : '/'.join(steps)}
endforeach
program_rpath = '$ORIGIN' / prefix_from['bindir'] / get_option('libdir')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="diorama"',
  '-DG_LOG_DOMAIN="Diorama"',
  '-DDIO_APP_ID="@0@"'.format(app_id),
  '-DDIO_VERSION="@0@"'.format(meson.project_version()),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wvla',
  language: 'c',
)

glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
cglm_dep = dependency('cglm', include_type: 'system')
epoxy_dep = dependency('epoxy', include_type: 'system')
math_dep = cc.find_library('m', required: false)

subdir('engine')
subdir('modules')
subdir('po')

# A project that embeds the engine needs no GTK.
if not meson.is_subproject()
  subdir('data')
  subdir('editor')
  subdir('bin')
  install_subdir('docs', install_dir: get_option('datadir') / 'doc' / 'diorama', strip_directory: true)
  if get_option('tests')
    subdir('tests')
  endif
endif
