// A premultiplied image on a rectangle of the picture.
uniform sampler2D color_map;
uniform vec4 area; // Left, bottom, width and height, in pixels.
uniform vec3 tint;
VARYING vec2 uv;

#ifdef VERTEX
void main () {
  vec2 corner = vec2 (gl_VertexID & 1, gl_VertexID >> 1);
  uv = vec2 (corner.x, 1.0 - corner.y);
  gl_Position = vec4 ((area.xy + corner * area.zw) / sizes.xy * 2.0 - 1.0, 0.0, 1.0);
}
#else
void main () {
  result = texture (color_map, uv) * vec4 (tint, 1.0);
}
#endif
