test(
  'modules',
  python,
  args: files('../ui/run.py', 'test_modules.py'),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
