openal_dep = dependency('openal', version: '>= 1.19', required: get_option('sound'), include_type: 'system')
# MP3 came with 1.1.
sndfile_dep = dependency('sndfile', version: '>= 1.1', required: get_option('sound'), include_type: 'system')
if openal_dep.found() and sndfile_dep.found()
  device_modules += {
    'sound': {
      'sources': files(
        'audition.c',
        'card.c',
        'decode.c',
        'emitter.c',
        'file.c',
        'meter.c',
        'module.c',
        'output.c',
        'playback.c',
        'scene-card.c',
        'sequence.c',
        'shots.c',
        'speakers.c',
        'video-audio.c',
        'voice.c',
      ),
      'libraries': [openal_dep, sndfile_dep],
    },
  }
endif
