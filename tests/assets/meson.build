assets_test_deps = [
  diorama_dep,
  cglm_dep,
  dependency('draco', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
]
assets_test_support = static_library(
  'assets-test-support',
  '../support/gltf-sketch.c',
  'draco-sample.cc',
  'fixture.c',
  'sample-models.c',
  dependencies: assets_test_deps,
)

foreach name : [
  'examples',
  'formats',
  'gltf',
  'import',
  'meshes',
  'models',
  'motion',
  'pasting',
  'watching',
]
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      dependencies: assets_test_deps,
      link_with: assets_test_support,
    ),
    suite: 'assets',
    protocol: 'tap',
    env: test_env,
    timeout: 120,
  )
endforeach
