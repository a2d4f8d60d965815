test(
  'modules',
  python,
  args: files('../ui/run.py', 'test_modules.py'),
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)

counter_modules = []
foreach build : ['1', '2', '3', '4']
  counter_modules += shared_module(
    'counter' + build,
    'counter-module.c',
    name_prefix: '',
    c_args: ['-DBUILD=' + build, '-g2'],
    dependencies: diorama_dep,
  )
endforeach
# What the allocator keeps at hand would count as allocated.
reloading_env = test_env
reloading_env.set('GLIBC_TUNABLES', 'glibc.malloc.tcache_count=0')
test(
  'reloading',
  executable(
    'test-reloading',
    'test-reloading.c',
    link_with: libsupport,
    include_directories: support_include,
    dependencies: diorama_dep,
  ),
  env: reloading_env,
  protocol: 'tap',
  depends: counter_modules,
  timeout: 300,
)
