# Each NAME here runs test_NAME.py in the real window, as the test ui-NAME.
ui_tests = [
  'accessibility',
  'animation',
  'assets',
  'audience',
  'behaviors',
  'bottom_panels',
  'browser',
  'models',
  'modules',
  'window',
  'corpus',
  'crowds',
  'deleting',
  'editing',
  'files',
  'bicycle',
  'recovery',
  'resources',
  'restructure',
  'template_view',
  'timeline',
  'tree',
  'variants',
  'search',
  'shaders',
  'game',
  'gizmos',
  'inspector',
  'inspector_types',
  'libraries',
  'links',
  'references',
  'merging',
  'overrides',
  'parameters',
  'placement',
  'passes',
  'play',
  'popups',
  'project',
  'player',
  'viewport',
  'viewport_adding',
]
if 'physics' in other_modules
  ui_tests += 'physics'
endif
if has_all_modules
  ui_tests += 'devices'
endif
if has_video
  ui_tests += 'video'
endif
if get_option('b_sanitize') == 'thread'
  ui_tests += 'threads'
endif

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

# The monkey soon maximizes its window, and a large one is slow to draw.
monkey_env = test_env
monkey_env.set('DIORAMA_SCREEN', '1000x640')
test(
  'monkey',
  with_desktop,
  args: [python.full_path(), files('monkey.py'), '--actions', '500', '--seed', '1'],
  env: monkey_env,
  protocol: 'tap',
  suite: 'ui',
  timeout: 600,
)

foreach name : ['array-model', 'outline-model']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      link_with: libeditor,
      include_directories: editor_include,
      dependencies: editor_deps,
    ),
    env: test_env,
    protocol: 'tap',
  )
endforeach

inspector_test = executable(
  'test-inspector',
  'test-inspector.c',
  link_whole: libeditor,
  include_directories: editor_include,
  dependencies: editor_deps,
)
test(
  'inspector-rows',
  with_desktop,
  args: [inspector_test],
  env: test_env,
  protocol: 'tap',
  suite: 'ui',
  timeout: 300,
)

session_test = executable(
  'test-session',
  'test-session.c',
  link_with: libeditor,
  include_directories: editor_include,
  dependencies: editor_deps,
)
test('session', session_test, env: test_env, protocol: 'tap')

shared_module('gate', 'gate-module.c', dependencies: diorama_dep)
following_test = executable(
  'test-following',
  'test-following.c',
  link_whole: libeditor,
  include_directories: editor_include,
  dependencies: editor_deps,
)
test(
  'following',
  with_desktop,
  args: [following_test],
  env: test_env,
  protocol: 'tap',
  suite: 'ui',
  timeout: 300,
)

foreach name : ['late-events', 'list-view']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    link_with: libeditor,
    include_directories: editor_include,
    dependencies: editor_deps,
  )
  test(
    name,
    with_desktop,
    args: [program],
    env: test_env,
    protocol: 'tap',
    suite: 'ui',
    timeout: 120,
  )
endforeach

# The driver compiles its own, also where no tests are built. This one is for warnings and linters.
static_library('driver-probe', 'driver/probe.c', dependencies: editor_deps)
