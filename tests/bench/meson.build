# ./dev bench builds these. The peer in C++ is compiled by bench.py, where EnTT is installed.
bench_programs = []
foreach name, more_deps : {
  'engine': [dependency('libcjson', include_type: 'system')],
  'draw': [epoxy_dep, cglm_dep, declare_dependency(sources: 'draw-loop.c')],
  'source': [],
}
  bench_programs += executable(
    'bench-' + name,
    name + '.c',
    'measure.c',
    process_sources,
    dependencies: [diorama_dep] + more_deps,
    build_by_default: false,
  )
endforeach

bench_programs += executable(
  'bench-editor',
  'editor-works.c',
  'editor.c',
  'measure.c',
  link_whole: libeditor,
  include_directories: editor_include,
  dependencies: editor_deps,
  build_by_default: false,
)
bench_programs += executable(
  'bench-reload',
  'measure.c',
  'reload.c',
  link_whole: libeditor,
  include_directories: editor_include,
  dependencies: editor_deps,
  build_by_default: false,
)

if 'physics' in other_modules
  bench_programs += executable(
    'bench-physics',
    'measure.c',
    'physics-bare.cc',
    'physics.c',
    process_sources,
    dependencies: [diorama_dep, bullet_dep],
    build_by_default: false,
  )
endif
alias_target('bench-programs', bench_programs, schemas, diorama_tool, shipped_modules)
