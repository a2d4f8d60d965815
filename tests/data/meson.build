test(
  'data',
  python,
  args: [files('test_data.py'), desktop_file, metainfo_file],
  env: test_env,
  protocol: 'tap',
)
