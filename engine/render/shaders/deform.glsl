// For a mesh that is MORPHED or SKINNED. deformer-uploads.c fills the textures.
#define DEFORMED
#ifdef VERTEX
// For each vertex: its joints and their weights, two to a texel, and then what each morph target
// adds to its position and to its normal.
uniform sampler2D deformable;
uniform ivec3 deformable_sizes; // Texels for a vertex, texels for its joints, and morph targets.
// For each deformation: the targets that count with their weights, and then three rows a joint.
uniform sampler2D deformations;

vec4 fetch (sampler2D texels, int index) {
  return texelFetch (texels, ivec2 (index & 2047, index >> 11), 0);
}

mat3x4 fetch_joint (int index) {
  return mat3x4 (fetch (deformations, index), fetch (deformations, index + 1), fetch (deformations, index + 2));
}

mat3x4 weigh_pair (int index, int joints, int stride) {
  vec4 pair = fetch (deformable, index);
  return pair.y * fetch_joint (joints + stride * int (pair.x)) + pair.w * fetch_joint (joints + stride * int (pair.z));
}

// `instance` is from dio_draw_list_locate_deformation (). Returns what turns a tangent.
mat3 deform (vec4 instance, inout vec3 point, inout vec3 direction) {
  ivec4 numbers = ivec4 (instance * 65535.0 + 0.5);
  int first = numbers.x + (numbers.y << 16), vertex = gl_VertexID * deformable_sizes.x;
#ifdef MORPHED
  for (int i = 0; i < numbers.z; i++) {
    vec2 morph = fetch (deformations, first + i).xy;
    if (int (morph.x) >= deformable_sizes.z)
      break;
    int target = vertex + deformable_sizes.y + 2 * int (morph.x);
    point += morph.y * fetch (deformable, target).xyz;
    direction += morph.y * fetch (deformable, target + 1).xyz;
  }
#endif
#ifdef SKINNED
  // Software runs both sides of a branch, so the number of weights is known here beforehand.
  int joints = first + numbers.z, stride = 3 * numbers.w;
  vec4 pair = fetch (deformable, vertex);
  mat3x4 rows = pair.y * fetch_joint (joints + stride * int (pair.x));
#ifdef TWO_WEIGHTS
  rows += pair.w * fetch_joint (joints + stride * int (pair.z));
#endif
#ifdef FOUR_WEIGHTS
  rows += weigh_pair (vertex + 1, joints, stride);
#endif
#ifdef MORE_WEIGHTS
  for (int i = 2; i < deformable_sizes.y; i++)
    rows += weigh_pair (vertex + i, joints, stride);
#endif
  rows = numbers.w != 0 ? rows : mat3x4 (1.0);
  point = vec4 (point, 1.0) * rows;
  vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
  direction = direction * mat3 (cross (y, z), cross (z, x), cross (x, y));
  return transpose (mat3 (x, y, z));
#else
  return mat3 (1.0);
#endif
}
#endif
