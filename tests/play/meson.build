walker_module = shared_module('walker', 'walker-module.c', name_prefix: '', dependencies: diorama_dep)

foreach name : ['play', 'reload']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    link_with: [libeditor, libsupport],
    include_directories: [editor_include, support_include],
    dependencies: editor_deps,
  )
  test(name, program, env: test_env, protocol: 'tap', depends: walker_module, timeout: 120)
endforeach
