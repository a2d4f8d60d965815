test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': 'C',
  'PYTHONDONTWRITEBYTECODE': '1',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  # Keeps the user's own modules out.
  'XDG_DATA_HOME': meson.current_build_dir() / 'user-data',
  'XDG_CACHE_HOME': meson.current_build_dir() / 'user-cache',
  # Keeps the user's speakers and MIDI devices out: there is no JACK server of this name.
  'ALSOFT_DRIVERS': 'null',
  'DIORAMA_MIDI': 'jack',
  'JACK_DEFAULT_SERVER': 'diorama-test-absent',
  'DIORAMA_SOURCE_DIR': meson.project_source_root(),
  'DIORAMA_BIN_DIR': meson.project_build_root() / 'bin',
})
if get_option('b_sanitize') != 'none'
  test_env.set('DIORAMA_SANITIZE_FLAG', '-fsanitize=' + get_option('b_sanitize'))
endif
# Any scene with text starts fontconfig, which never frees its configuration.
leaks = meson.current_source_dir() / 'ui/driver/leaks.txt'
test_env.set('LSAN_OPTIONS', 'suppressions=@0@:print_suppressions=0'.format(leaks))
races = meson.project_source_root() / 'build-aux/tsan.supp'
test_env.set('TSAN_OPTIONS', 'suppressions="@0@"'.format(races))

# Debian's own Python, because that is where its python3-* packages go.
python = find_program('/usr/bin/python3', 'python3')

# Every test prints TAP, so that each case is counted and a skipped one shows.
subdir('data')
subdir('ui')
subdir('viewport')
subdir('assets')
subdir('behaviors')
subdir('render')
subdir('animation')
subdir('engine')
subdir('source')
subdir('play')
subdir('tool')
subdir('crowds')
subdir('modules')
subdir('install')
subdir('bench')
subdir('fuzz')
subdir('devices')
subdir('physics')
