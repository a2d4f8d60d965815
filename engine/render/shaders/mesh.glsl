// Instances of a mesh: as the view sees them, into a shadow map (DEPTH) or into the outlines' MASK.
#if defined(COLOR_MAP) || defined(NORMAL_MAP) || defined(METALLIC_ROUGHNESS_MAP) || defined(EMISSION_MAP) || defined(OCCLUSION_MAP)
#define MAPPED
#ifdef UV_SETS
VARYING vec2 uv, normal_uv, metallic_roughness_uv, emission_uv, occlusion_uv;
#else
VARYING vec2 uv;
#define normal_uv uv
#define metallic_roughness_uv uv
#define emission_uv uv
#define occlusion_uv uv
#endif
#endif
#ifdef TANGENTS
VARYING vec4 tangent;
#endif
#ifdef CELL
flat VARYING vec4 cell;
#endif
#if defined(LIT) || defined(FOG)
VARYING vec3 position; // Relative to the camera.
#endif
#ifdef LIT
VARYING vec3 normal;
#endif
#if defined(MASK) || defined(DIM)
flat VARYING vec3 mark;
#endif
VARYING vec4 color; // Linear if it is lit, and otherwise sRGB.

uniform vec4 shape;    // Tiling, the width of a line in pixels, and the weight of vertex colours.
uniform vec4 finish;   // Metallic, roughness, normal strength, and 0 to add or 1 to cover.
uniform vec3 emission; // Linear.
uniform vec2 details;  // The cutoff, and the strength of the occlusion map.

#ifdef VERTEX
layout (location = 0) in vec3 vertex_position;
layout (location = 1) in vec4 vertex_color;
layout (location = 2) in vec3 vertex_normal; // Of a ribbon: the other end of its segment.
layout (location = 3) in vec2 vertex_uv;     // Of a ribbon: which side.
layout (location = 4) in vec4 row_x;
layout (location = 5) in vec4 row_y;
layout (location = 6) in vec4 row_z;
layout (location = 7) in vec4 instance_color;
layout (location = 8) in vec4 instance_cell;
layout (location = 9) in vec3 instance_mark;
#ifdef UV_SETS
layout (location = 10) in vec2 vertex_uv1;
layout (location = 11) in vec2 vertex_uv2;
layout (location = 12) in vec2 vertex_uv3;
layout (location = 13) in vec2 vertex_uv4;
uniform int uv_sets[5]; // For each map.
#endif
#ifdef TANGENTS
layout (location = 14) in vec4 vertex_tangent;
#endif

#ifdef DEPTH
uniform mat4 to_light;
#define TO_CLIP to_light
#else
#define TO_CLIP to_clip
#endif

vec3 place (vec3 point) {
  return vec3 (dot (row_x.xyz, point), dot (row_y.xyz, point), dot (row_z.xyz, point)) +
         (vec3 (row_x.w, row_y.w, row_z.w) - eye.xyz);
}

// GL has no portable wide lines, so each segment is a strip that is widened here.
vec4 widen (vec4 here, vec4 there) {
  float a = here.z + here.w, b = there.z + there.w;
  if (a < 0.0 && b < 0.0)
    return here;
  vec4 crossing = mix (here, there, a / (a - b));
  here = a < 0.0 ? crossing : here;
  there = b < 0.0 ? crossing : there;
  vec2 along = (there.xy / there.w - here.xy / here.w) * sizes.xy;
  along *= inversesqrt (max (dot (along, along), 1e-12));
  here.xy += (vec2 (-along.y, along.x) * vertex_uv.x - along * 0.5) * shape.z / sizes.xy * here.w;
  here.z -= 2e-6 * here.w; // A line that lies on a surface shows.
  return here;
}

// Images lie with their top row first.
vec2 find_uv (int map, vec4 part) {
  vec2 at = vertex_uv;
#ifdef UV_SETS
  int set = uv_sets[map];
  at = set == 0 ? at : set == 1 ? vertex_uv1 : set == 2 ? vertex_uv2 : set == 3 ? vertex_uv3 : vertex_uv4;
#endif
  at = (part.xy + at * part.zw) * shape.xy;
  return vec2 (at.x, 1.0 - at.y);
}

void main () {
  vec3 own_position = vertex_position, own_normal = vertex_normal;
#ifdef DEFORMED
  mat3 bend = deform (instance_cell, own_position, own_normal);
  vec4 own_cell = vec4 (0.0, 0.0, 1.0, 1.0);
#else
  mat3 bend = mat3 (1.0);
  vec4 own_cell = instance_cell;
#endif
  vec3 placed = place (own_position);
  gl_Position = TO_CLIP * vec4 (placed, 1.0);
#ifdef RIBBON
  gl_Position = widen (gl_Position, TO_CLIP * vec4 (place (vertex_normal), 1.0));
#endif
#ifdef POINTS
  gl_PointSize = shape.z;
#endif
  color = mix (vec4 (1.0), vertex_color, shape.w) * instance_color;
#if defined(LIT) || defined(FOG)
  position = placed;
#endif
#ifdef LIT
  // Cofactors keep normals square to the surface under any scale.
  normal = vec3 (dot (cross (row_y.xyz, row_z.xyz), own_normal), dot (cross (row_z.xyz, row_x.xyz), own_normal),
                 dot (cross (row_x.xyz, row_y.xyz), own_normal));
  normal *= inversesqrt (max (dot (normal, normal), 1e-36));
  color.rgb = to_linear (color.rgb);
#endif
#ifdef TANGENTS
  mat3 to_world = transpose (mat3 (row_x.xyz, row_y.xyz, row_z.xyz)) * bend;
  tangent = vec4 (to_world * vertex_tangent.xyz, determinant (to_world) < 0.0 ? -vertex_tangent.w : vertex_tangent.w);
  // In a mirror the cofactors turn a normal inwards, and here its side counts.
  normal *= sign (determinant (to_world));
#endif
#ifdef MAPPED
  uv = find_uv (0, own_cell);
#ifdef UV_SETS
  normal_uv = find_uv (1, own_cell);
  metallic_roughness_uv = find_uv (2, own_cell);
  emission_uv = find_uv (3, own_cell);
  occlusion_uv = find_uv (4, own_cell);
#endif
#endif
#ifdef CELL
  cell = vec4 (own_cell.x, 1.0 - own_cell.y - own_cell.w,
               own_cell.x + own_cell.z, 1.0 - own_cell.y);
#endif
#if defined(MASK) || defined(DIM)
  mark = instance_mark;
#endif
}

#else
uniform sampler2D color_map, normal_map, metallic_roughness_map, emission_map, occlusion_map;

#ifdef LIT
vec3 unit (vec3 v) {
  return v * inversesqrt (max (dot (v, v), 1e-36));
}

Point describe (vec3 base) {
  Point p;
  vec3 dx = dFdx (position), dy = dFdy (position);
  // The face's own normal points at the viewer, which serves back faces and mirrored ones alike.
  vec3 face = cross (dx, dy);
  p.position = position;
  p.to_eye = eye.w > 0.0 ? unit (-position) : backward.xyz;
  face = dot (face, p.to_eye) < 0.0 ? -face : face;
#ifdef FLAT
  p.normal = unit (face);
#else
  p.normal = unit (dot (normal, normal) < 0.01 ? face : dot (normal, face) < 0.0 ? -normal : normal);
#endif
  p.plain_normal = p.normal;
#ifdef NORMAL_MAP
  vec2 du = dFdx (normal_uv), dv = dFdy (normal_uv);
  float turn = du.x * dv.y - du.y * dv.x < 0.0 ? -1.0 : 1.0;
  vec3 right = unit ((dx * dv.y - dy * du.y) * turn), up = unit ((dx * dv.x - dy * du.x) * turn);
#ifdef TANGENTS
  vec3 across = tangent.xyz - p.normal * dot (p.normal, tangent.xyz);
  if (dot (across, across) > 0.0) {
    // The back of a face has the opposite of its front's normal.
    right = dot (normal, face) < 0.0 ? -unit (across) : unit (across);
    up = cross (p.normal, unit (across)) * (tangent.w < 0.0 ? -1.0 : 1.0);
  }
#endif
  vec3 bump = texture (normal_map, normal_uv).xyz * 2.0 - 1.0;
  p.normal = unit ((right * bump.x + up * bump.y) * finish.z + p.normal * bump.z);
#endif
  vec2 metallic_roughness = finish.xy;
#ifdef METALLIC_ROUGHNESS_MAP
  metallic_roughness *= texture (metallic_roughness_map, metallic_roughness_uv).bg;
#endif
  float roughness = max (metallic_roughness.y, 0.08);
  p.alpha = roughness * roughness;
  p.diffuse = base * (1.0 - metallic_roughness.x);
  p.specular = mix (vec3 (0.04), base, metallic_roughness.x);
#ifdef OCCLUSION_MAP
  p.openness = mix (1.0, texture (occlusion_map, occlusion_uv).r, details.y);
#else
  p.openness = 1.0;
#endif
  return p;
}
#endif

void main () {
  vec4 base = color;
#ifdef COLOR_MAP
#ifdef CELL
  vec2 inset = 0.5 / vec2 (textureSize (color_map, 0));
  vec4 texel = texture (color_map, min (max (uv, cell.xy + inset), cell.zw - inset));
#else
  vec4 texel = texture (color_map, uv);
#endif
#if defined(BLENDED) || defined(CUTOUT)
  texel.rgb /= max (texel.a, 1e-4); // It was premultiplied, so that clear texels do not bleed.
#endif
#ifdef CUTOUT
  texel.a = find_cutout_alpha (color_map, uv, texel.a, details.x);
#endif
#ifdef LIT
  texel.rgb = to_linear (texel.rgb);
#endif
  base *= texel;
#endif

#ifdef LIT
  vec3 glow = emission;
#ifdef EMISSION_MAP
  glow *= to_linear (texture (emission_map, emission_uv).rgb);
#endif
  base.rgb = write_light (shade (describe (base.rgb)) + glow);
#endif
#ifdef CUTOUT
  if (base.a < details.x)
    discard;
#endif
#ifdef FOG
  base.rgb = mix (fog.rgb * finish.w, base.rgb, exp (-fog.a * length (position)));
#endif
#ifdef DIM
  base.rgb = mix (base.rgb, mix (fog.rgb, vec3 (dot (base.rgb, vec3 (0.3, 0.55, 0.15))), 0.25), 0.92 * mark.r);
#endif

#if defined(MASK)
  result = vec4 (mark, 1.0);
#elif defined(BLENDED)
  result = vec4 (base.rgb, finish.w) * base.a;
#else
  result = vec4 (base.rgb, 1.0);
#endif
}
#endif
