librig = static_library('rig', 'rig.c', include_directories: support_include, dependencies: diorama_dep)

# A module that is not built has no tests.
device_tests = {'binding': [], 'parameters': []}
foreach name, module : device_modules
  device_tests += {name: module['libraries']}
endforeach

foreach name, libraries : device_tests
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    include_directories: [support_include, module_include],
    link_with: [librig, libsupport],
    dependencies: [diorama_dep, libraries],
  )
  runs = name == 'midi' ? {'midi-jack': [], 'midi-alsa': ['alsa']} : {name: []}
  runs += name == 'video' ? {'video-gles': ['-p', '/video/colors', 'gles']} : {}
  foreach run, arguments : runs
    test(
      run,
      program,
      args: arguments,
      depends: shipped_modules,
      env: test_env,
      protocol: 'tap',
      suite: 'devices',
      timeout: 300,
    )
  endforeach
endforeach

if has_all_modules
  test(
    'sculpture',
    python,
    args: files('../ui/run.py', 'test_sculpture.py'),
    depends: [diorama_tool, shipped_modules],
    env: test_env,
    protocol: 'tap',
    suite: 'devices',
    timeout: 300,
  )
endif

if has_video
  test(
    'video-files',
    python,
    args: files('../ui/run.py', 'test_video_files.py'),
    depends: [diorama_tool, shipped_modules],
    env: test_env,
    protocol: 'tap',
    suite: 'devices',
    timeout: 300,
  )
endif
