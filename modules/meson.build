# The modules that come with Diorama. Every library that is built below this folder is loaded.
shipped_modules = []

module_include = include_directories('midi', 'osc', 'physics', 'sound')

# By name, the sources and the libraries of each one that is built.
device_modules = {}
subdir('midi')
subdir('osc')
subdir('sound')
has_all_modules = device_modules.keys().length() == 3
subdir('video')

other_modules = {}
subdir('physics')

foreach name, module : device_modules + other_modules
  shipped_modules += shared_module(
    name,
    module['sources'],
    name_prefix: '',
    dependencies: [diorama_dep, module['libraries']],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: module_dir,
  )
endforeach

# The video module finds it beside itself.
if has_video
  shipped_modules += executable(
    'diorama-video',
    video_helper_sources,
    include_directories: engine_include,
    dependencies: [gstreamer_deps, math_dep],
    install: true,
    install_dir: module_dir,
  )
endif
