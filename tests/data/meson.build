test(
  'data',
  python,
  args: [files('test_data.py'), desktop_file, metainfo_file],
  env: test_env,
  protocol: 'tap',
)

test('layers', python, args: files('../ui/run.py', 'test_layers.py'), env: test_env, protocol: 'tap')
test('manual', python, args: files('../ui/run.py', 'test_manual.py'), env: test_env, protocol: 'tap')
test('generated', python, args: files('../ui/run.py', 'test_generated.py'), env: test_env, protocol: 'tap', timeout: 120)
