stage_deps = tool_deps + [epoxy_dep, dependency('OpenEXR', include_type: 'system')]
stage_library = static_library('stage', 'stage.c', 'shader-stage.c', '../support/gltf-sketch.c', dependencies: stage_deps)

# Mesa is held to the oldest version of each flavour that the renderer accepts.
gl_flavours = {
  'gl': ['DIORAMA_GL=gl', 'MESA_GL_VERSION_OVERRIDE=3.3', 'MESA_GLSL_VERSION_OVERRIDE=330'],
  'gles': ['DIORAMA_GL=gles', 'MESA_GLES_VERSION_OVERRIDE=3.0'],
}
render_tests = {
  'corpus': ['gl'],
  'effects': ['gl', 'gles'],
  'failures': ['gl', 'gles'],
  'files': ['gl'],
  'following': ['gl'],
  'lights': ['gl', 'gles'],
  'materials': ['gl', 'gles'],
  'meshes': ['gl', 'gles'],
  'passes': ['gl', 'gles'],
  'pictures': ['gl', 'gles'],
  'scale': ['gl', 'gles'],
  'shaders': ['gl', 'gles'],
  'text': ['gl', 'gles'],
}
env_program = find_program('env')

foreach name, flavours : render_tests
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    dependencies: stage_deps,
    link_with: stage_library,
  )
  foreach flavour : flavours
    test(
      'render-@0@-@1@'.format(name, flavour),
      env_program,
      args: [gl_flavours[flavour], program],
      protocol: 'tap',
      env: test_env,
      timeout: 180,
    )
  endforeach
endforeach

foreach name : ['command', 'queries']
  test(
    'render-' + name,
    executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      dependencies: stage_deps,
      link_with: stage_library,
    ),
    depends: diorama_tool,
    protocol: 'tap',
    env: test_env,
    timeout: 180,
  )
endforeach
