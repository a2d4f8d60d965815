branch_sources = ['branches.c', 'window-operations.c', '../../engine/tool/operations.c']

support_include = include_directories('../support')
libsupport = static_library(
  'support',
  '../support/probe-types.c',
  '../support/support.c',
  dependencies: diorama_dep,
)
probe_module = shared_module('probe', '../support/probe-types.c', dependencies: diorama_dep)

engine_tests = {
  'audience': branch_sources,
  'catalog': [],
  'document': [],
  'drive': [],
  'files': [],
  'large': [],
  'libraries-open': branch_sources,
  'libraries-random': branch_sources + ['flattened.c', 'story.c', 'verdict.c'],
  'libraries-variants': branch_sources,
  'older-spellings': [],
  'opening': [],
  'merge': branch_sources,
  'merge-pairs': branch_sources + ['story.c', 'verdict.c'],
  'merge-random': branch_sources,
  'overrides': [],
  'placing': [],
  'random-edits': ['flattened.c', 'outlook.c', 'shadow.c'],
  'recording': [],
  'references': [],
  'restructure': [],
  'runtime': [],
  'saving': [],
  'scene': [],
  'threads': [],
  'side-files': [],
  'timeline': [],
  'types': [],
  'trails': branch_sources + ['story.c'],
  'watch': [],
}

foreach name, more_sources : engine_tests
  program = executable(
    'test-' + name,
    ['test-' + name + '.c'] + more_sources,
    include_directories: support_include,
    link_with: libsupport,
    dependencies: diorama_dep,
  )
  test(
    name,
    program,
    env: test_env,
    protocol: 'tap',
    suite: 'engine',
    timeout: 900,
    # The longest starts first, or else it would run alone at the end.
    priority: name == 'random-edits' ? 1 : 0,
  )
endforeach

journal_test = executable(
  'test-journal',
  'test-journal.c',
  include_directories: [support_include, editor_include],
  link_with: [libsupport, libeditor],
  dependencies: editor_deps,
)
test('journal', journal_test, env: test_env, protocol: 'tap', suite: 'engine', timeout: 300)

# glibc counts the blocks in its per-thread cache as allocated.
soak_env = test_env
soak_env.set('GLIBC_TUNABLES', 'glibc.malloc.tcache_count=0')
soak_test = executable(
  'test-soak',
  'test-soak.c',
  include_directories: support_include,
  link_with: libsupport,
  dependencies: diorama_dep,
)
test('soak', soak_test, env: soak_env, protocol: 'tap', suite: 'engine', timeout: 300)
