arm_library = static_library('arm', 'arm.c', dependencies: stage_deps, link_with: stage_library)
arm_tests = {}
foreach name : ['deforming', 'playback']
  arm_tests += {
    name: executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      dependencies: stage_deps,
      link_with: [arm_library, stage_library],
    ),
  }
endforeach

test('animation-playback', arm_tests['playback'], protocol: 'tap', env: test_env, timeout: 180)
foreach flavour, variables : gl_flavours
  test(
    'animation-deforming-' + flavour,
    env_program,
    args: [variables, arm_tests['deforming']],
    protocol: 'tap',
    env: test_env,
    timeout: 180,
  )
endforeach

test(
  'animation-poses',
  python,
  args: files('../ui/run.py', 'test_poses.py'),
  depends: diorama_tool,
  env: test_env,
  protocol: 'tap',
  timeout: 300,
)
