rtmidi_dep = dependency('rtmidi', version: '>= 5.0', required: get_option('midi'), include_type: 'system')
if rtmidi_dep.found()
  midi_libraries = [rtmidi_dep]
  jack_dep = dependency('jack', required: false, include_type: 'system')
  if jack_dep.found()
    midi_libraries += declare_dependency(compile_args: '-DHAVE_JACK', dependencies: jack_dep)
  endif
  device_modules += {
    'midi': {
      'sources': files('events.c', 'input-port.c', 'input.c', 'module.c', 'output-port.c', 'patch.c', 'system.c'),
      'libraries': midi_libraries,
    },
  }
endif
