assimp_dep = dependency('assimp', version: '>= 5.2', include_type: 'system')
importer_sources = files(
  'corners.c',
  'main.c',
  'materials.c',
  'nap-mesh.c',
  'nodes.c',
  'output.c',
  'parse.c',
  'stored-meshes.c',
)
