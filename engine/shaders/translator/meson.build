# Debian 12 has glslang as static libraries with .pc files. Newer releases have one library and none.
glslang_dep = declare_dependency(
  dependencies: [
    dependency('spirv', include_type: 'system', required: false),
    dependency('glslang', method: 'pkg-config', include_type: 'system', required: false),
    cc.find_library('glslang', has_headers: 'glslang/Include/glslang_c_interface.h'),
    cc.find_library('glslang-default-resource-limits'),
  ],
  link_args: '-lstdc++',
)
spirv_cross_dep = dependency('spirv-cross-c-shared', include_type: 'system')
translator_sources = files(
  'compile.c',
  'main.c',
  'reflect.c',
  'rewrite.c',
  'storage.c',
  'varyings.c',
)
