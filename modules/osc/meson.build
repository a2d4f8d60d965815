liblo_dep = dependency('liblo', version: '>= 0.31', required: get_option('osc'), include_type: 'system')
if liblo_dep.found()
  device_modules += {
    'osc': {
      'sources': files('decode.c', 'encode.c', 'input.c', 'module.c', 'output.c', 'receiver.c', 'sender.c'),
      'libraries': liblo_dep,
    },
  }
endif
