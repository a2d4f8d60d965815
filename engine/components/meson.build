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
