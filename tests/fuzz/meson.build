# Each NAME is fuzz-NAME.c, with the inputs that once failed in cases/NAME.
fuzz_targets = [
  'edits',
  'merge',
  'paths',
  'reader',
  'source',
]

# `./dev fuzz` builds with libFuzzer. Any other build replays the cases as tests.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
libfuzz = static_library(
  'fuzz',
  'fuzz.c',
  'script.c',
  '../../engine/tool/operations.c',
  include_directories: support_include,
  dependencies: diorama_dep,
)

foreach name : fuzz_targets
  program = executable(
    'fuzz-' + name,
    ['fuzz-@0@.c'.format(name)] + (fuzzing ? [] : ['replay.c']),
    include_directories: support_include,
    link_args: fuzzing ? ['-fsanitize=fuzzer'] : [],
    link_with: [libfuzz, libsupport],
    dependencies: diorama_dep,
  )
  cases = meson.current_source_dir() / 'cases' / name
  test('fuzz-' + name, program, args: cases, env: test_env, protocol: 'tap', suite: 'engine')
endforeach
