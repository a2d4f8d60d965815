# Each NAME here runs test_NAME.py in the real window, as the test ui-NAME.
ui_tests = [
]

with_desktop = find_program('with-desktop.sh')
foreach name : ui_tests
  test(
    'ui-' + name,
    with_desktop,
    args: [python.full_path(), files('run.py', 'test_@0@.py'.format(name))],
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 600,
  )
endforeach
