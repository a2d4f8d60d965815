engine_sources += gnome.compile_resources(
  'shader-resources',
  'shaders.gresource.xml',
  c_name: 'dio_shader',
  extra_args: ['--internal'],
)
engine_sources += files(
  'buffer.c',
  'feeds.c',
  'includes.c',
  'instances.c',
  'preview-names.c',
  'preview.c',
  'reading.c',
  'resource.c',
  'settings.c',
  'shader.c',
  'shading.c',
  'spelling.c',
  'translation.c',
)
subdir('translator')
