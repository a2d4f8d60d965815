gstreamer_deps = []
has_video = true
foreach name : ['app', 'audio', 'pbutils', 'video']
  gstreamer_deps += dependency(
    'gstreamer-@0@-1.0'.format(name),
    version: '>= 1.20',
    required: get_option('video'),
    include_type: 'system',
  )
  has_video = has_video and gstreamer_deps[-1].found()
endforeach

# The module itself does not link GStreamer. Its helper does.
if has_video
  device_modules += {
    'video': {
      'sources': files('clips.c', 'module.c', 'player.c', 'process.c', 'reader.c', 'still.c', 'writer.c'),
      'libraries': [],
    },
  }
endif
video_helper_sources = files(
  'helper/encoder.c',
  'helper/frames.c',
  'helper/main.c',
  'helper/pipeline.c',
  'helper/reel.c',
  'helper/samples.c',
  'helper/source.c',
)
