behaviors_test_support = static_library(
  'behaviors-test-support',
  'playing.c',
  dependencies: diorama_dep,
)

foreach name : ['actions', 'combat', 'games', 'lines', 'months', 'movers', 'triggers', 'views']
  test(
    name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      dependencies: assets_test_deps,
      link_with: [assets_test_support, behaviors_test_support],
    ),
    suite: 'behaviors',
    protocol: 'tap',
    env: test_env,
    timeout: 120,
  )
endforeach
