test(
  'crowd-positions',
  python,
  args: files('../ui/run.py', 'test_positions.py'),
  depends: [diorama_tool],
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

test(
  'crowd-groups',
  executable(
    'test-groups',
    'test-groups.c',
    include_directories: support_include,
    link_with: libsupport,
    dependencies: diorama_dep,
  ),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
