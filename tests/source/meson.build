foreach name : ['learning', 'bad-source']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      'project.c',
      include_directories: support_include,
      link_with: libsupport,
      dependencies: diorama_dep,
    ),
    suite: 'engine',
    protocol: 'tap',
    env: test_env,
    timeout: 120,
  )
endforeach
