engine_sources += files(
  'stock.c',
  'transform.c',
)
engine_sources += files(
  'box-mesh.c',
  'geometry-from-file.c',
  'gnomon-mesh.c',
  'images.c',
  'input-components.c',
  'look-at.c',
  'mesh-from-file.c',
  'mesh-types.c',
  'model-types.c',
  'module-resource.c',
  'nap-files.c',
  'orbit-controller.c',
  'plane-mesh.c',
  'polylines.c',
  'rotate.c',
  'sphere-mesh.c',
  'torus-mesh.c',
  'tube-mesh.c',
)
engine_deps += dependency('pangocairo', include_type: 'system')
engine_sources += files('cameras.c')
engine_sources += files('environment.c')
engine_sources += files('flat.c')
engine_sources += files('lettering.c')
engine_sources += files('lights.c')
engine_sources += files('material.c')
engine_sources += files('nap-material.c')
engine_sources += files('nap-uniforms.c')
engine_sources += files('own-color.c', 'renderable-mesh.c')
engine_sources += files('sprite.c')
engine_sources += files('text.c')
engine_sources += files(
  'behaviors/actions.c',
  'behaviors/common.c',
  'behaviors/first-person-controller.c',
  'behaviors/fit-value.c',
  'behaviors/follow-camera.c',
  'behaviors/health.c',
  'behaviors/keys.c',
  'behaviors/lifetime.c',
  'behaviors/move-to-target.c',
  'behaviors/player-controller.c',
  'behaviors/projectile.c',
  'behaviors/spawned-by.c',
  'behaviors/spawner.c',
  'behaviors/start-disabled.c',
  'behaviors/strides.c',
  'behaviors/trigger.c',
  'behaviors/velocity.c',
  'behaviors/wander.c',
  'in-view.c',
  'lines/line-blend.c',
  'lines/normals-mesh.c',
  'parameters.c',
)
engine_sources += files('binding.c')
