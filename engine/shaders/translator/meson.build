# Debian 12 has glslang as static libraries, whose .pc files leave out these two.
glslang_dep = declare_dependency(
  dependencies: [
    dependency('spirv', include_type: 'system'),
    dependency('glslang', include_type: 'system'),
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
