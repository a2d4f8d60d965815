// Surrounds a translated shader of the scene's own: the first part stands before its text, and the
// part after DIO_AFTER behind it. shaders/translator/rewrite.c brings in the names that it defines.
#ifndef DIO_AFTER
#define DIO_ITEM(index, length) [(index) < (length) ? (index) : (length) - 1]
// The origin of the pixels, the way that they run vertically, and 1 to make the result opaque.
uniform highp vec4 dio_frame;
highp mat4 dio_model, dio_normal;

highp uvec4 dio_fetch (highp usampler2D texels, highp int at) {
  return texelFetch (texels, ivec2 (at % 2048, at / 2048), 0);
}

#ifdef DIO_VERTEX
#define DIO_FLAT flat out highp
#else
#define DIO_FLAT flat in highp
#define DIO_DFDY(x) (dio_frame.z * dFdy (x))
highp vec4 dio_frag_coord;
highp vec2 dio_point_coord;
#endif
#ifdef DIO_PASSES_MODEL
DIO_FLAT mat3x4 dio_rows;
#endif
#if defined(DIO_MASK) || defined(DIO_DIM)
DIO_FLAT vec3 dio_mark;
#endif

#else
void dio_place (mat3x4 rows) {
  dio_model = transpose (mat4 (rows));
  vec3 x = dio_model[0].xyz, y = dio_model[1].xyz, z = dio_model[2].xyz;
  mat3 turn = mat3 (cross (y, z), cross (z, x), cross (x, y)) / dot (x, cross (y, z));
  vec3 back = -dio_model[3].xyz * turn;
  dio_normal = mat4 (turn[0], back.x, turn[1], back.y, turn[2], back.z, 0.0, 0.0, 0.0, 1.0);
}

#ifdef DIO_VERTEX
layout (location = 12) in vec4 dio_row_x;
layout (location = 13) in vec4 dio_row_y;
layout (location = 14) in vec4 dio_row_z;
layout (location = 15) in vec3 dio_instance_mark;

void main () {
  dio_place (mat3x4 (dio_row_x, dio_row_y, dio_row_z));
#ifdef DIO_PASSES_MODEL
  dio_rows = mat3x4 (dio_row_x, dio_row_y, dio_row_z);
#endif
#if defined(DIO_MASK) || defined(DIO_DIM)
  dio_mark = dio_instance_mark;
#endif
  gl_PointSize = 1.0;
  dio_main ();
  // From Vulkan's clip space to GL's.
  gl_Position.yz = vec2 (-gl_Position.y, 2.0 * gl_Position.z - gl_Position.w);
}

#else
layout (location = 0) out vec4 dio_result;
uniform vec4 dio_veil; // What dimming mixes in, and the alpha below which there is no shape.

void main () {
#ifdef DIO_PASSES_MODEL
  dio_place (dio_rows);
#endif
  dio_frag_coord = vec4 (gl_FragCoord.x - dio_frame.x, (gl_FragCoord.y - dio_frame.y) * dio_frame.z, gl_FragCoord.zw);
#ifdef DIO_POINT_COORD
  dio_point_coord = vec2 (gl_PointCoord.x, 0.5 - dio_frame.z * (gl_PointCoord.y - 0.5));
#endif
  dio_main ();
  vec4 color = DIO_COLOR;
#if defined(DIO_MASK) || defined(DIO_PICK)
  if (color.a < dio_veil.a)
    discard;
#endif
#if defined(DIO_MASK)
  dio_result = vec4 (dio_mark, 1.0);
#elif defined(DIO_PICK)
  uint depth = uint (gl_FragCoord.z * 16777215.0);
  dio_result = vec4 (vec3 (uvec3 (depth >> 16u, depth >> 8u, depth) & 255u) / 255.0, 1.0);
#elif defined(DIO_DEPTH)
  dio_result = vec4 (0.0);
#else
#ifdef DIO_DIM
  color.rgb = mix (color.rgb, dio_veil.rgb, 0.85 * dio_mark.r);
#endif
  dio_result = vec4 (color.rgb, dio_frame.w > 0.0 ? 1.0 : color.a);
#endif
}
#endif
#endif
