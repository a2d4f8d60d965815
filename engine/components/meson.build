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
engine_sources += files('renderable-mesh.c')
engine_sources += files('sprite.c')
engine_sources += files('text.c')
