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

mat3x4 fetch_joint (int first, float joint) {
  int index = first + 3 * int (joint);
  return mat3x4 (fetch (deformations, index), fetch (deformations, index + 1), fetch (deformations, index + 2));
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
  if (numbers.w != 0) {
    mat3x4 rows = mat3x4 (0.0);
    for (int i = 0; i < deformable_sizes.y; i++) {
      vec4 pair = fetch (deformable, vertex + i);
      rows += pair.y * fetch_joint (first + numbers.z, pair.x);
      if (pair.w == 0.0)
        break;
      rows += pair.w * fetch_joint (first + numbers.z, pair.z);
    }
    point = vec4 (point, 1.0) * rows;
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    direction = direction * mat3 (cross (y, z), cross (z, x), cross (x, y));
    return transpose (mat3 (x, y, z));
  }
#endif
  return mat3 (1.0);
}
#endif
