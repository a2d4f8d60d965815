if 'physics' not in other_modules
  subdir_done()
endif

libyard = static_library(
  'yard',
  'yard.c',
  include_directories: [support_include, module_include],
  dependencies: diorama_dep,
)

foreach name : ['bodies', 'character', 'joints', 'odd-values', 'settle']
  program = executable(
    'test-physics-' + name,
    'test-@0@.c'.format(name),
    include_directories: [support_include, module_include],
    link_with: [libyard, librig, libsupport],
    dependencies: diorama_dep,
  )
  test(
    'physics-' + name,
    program,
    depends: shipped_modules,
    env: test_env,
    protocol: 'tap',
    suite: 'physics',
    timeout: 300,
  )
endforeach

if has_all_modules
  test(
    'platformer',
    python,
    args: files('../ui/run.py', 'test_platformer.py'),
    depends: [diorama_tool, shipped_modules],
    env: test_env,
    protocol: 'tap',
    suite: 'physics',
    timeout: 300,
  )
endif

test(
  'physics-models',
  executable(
    'test-physics-models',
    'test-models.c',
    include_directories: module_include,
    dependencies: stage_deps,
    link_with: [arm_library, stage_library],
  ),
  depends: shipped_modules,
  env: test_env,
  protocol: 'tap',
  suite: 'physics',
  timeout: 300,
)

test(
  'physics-tool',
  python,
  args: files('../ui/run.py', 'test_tool.py'),
  depends: [diorama_tool, shipped_modules],
  env: test_env,
  protocol: 'tap',
  suite: 'physics',
  timeout: 300,
)
