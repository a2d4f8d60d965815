test(
  'install',
  python,
  args: files('../ui/run.py', 'test_install.py'),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
