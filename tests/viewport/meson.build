foreach name : ['eye', 'first-view', 'gizmo']
  test(
    'viewport-' + name,
    executable(
      'test-viewport-' + name,
      'test-' + name + '.c',
      link_with: libeditor,
      include_directories: editor_include,
      dependencies: editor_deps,
    ),
    protocol: 'tap',
    env: test_env,
  )
endforeach

shared_module('probe', 'probe-module.c', name_prefix: '', dependencies: diorama_dep)
