tool_env = test_env
tool_env.set('DIORAMA_PROBE_MODULE', probe_module.full_path())
test(
  'tool',
  python,
  args: files('../ui/run.py', 'test_tool.py'),
  depends: [diorama_tool, probe_module],
  env: tool_env,
  protocol: 'tap',
  timeout: 300,
)
test(
  'odd-files',
  python,
  args: files('../ui/run.py', 'test_odd_files.py'),
  depends: diorama_tool,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

test(
  'tool-audience',
  python,
  args: files('../ui/run.py', 'test_audience.py'),
  depends: diorama_tool,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

foreach name : [
  'export',
  'flatten',
  'libraries',
  'limits',
  'model_bases',
  'nap_check',
  'projects',
  'schema',
  'shaders',
  'shader_edits',
  'variants',
]
  test(
    name,
    python,
    args: files('../ui/run.py', 'test_@0@.py'.format(name)),
    env: test_env,
    protocol: 'tap',
    timeout: 300,
  )
endforeach
test(
  'tool-merge',
  python,
  args: files('../ui/run.py', 'test_merge.py'),
  depends: diorama_tool,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

test(
  'tool-keys',
  python,
  args: files('../ui/run.py', 'test_keys.py'),
  depends: diorama_tool,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
