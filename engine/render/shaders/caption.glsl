// A premultiplied image on a rectangle of the picture.
uniform sampler2D color_map;
uniform vec4 area; // Left, bottom, width and height, as shares of the picture.
uniform vec4 cell; // The same in the image.
uniform vec4 tint;
uniform bool is_plain;
VARYING vec2 uv;

#ifdef VERTEX
void main () {
  vec2 corner = vec2 (gl_VertexID & 1, gl_VertexID >> 1);
  uv = cell.xy + corner * cell.zw;
  uv.y = 1.0 - uv.y;
  gl_Position = vec4 ((area.xy + corner * area.zw) * 2.0 - 1.0, 0.0, 1.0);
}
#else
void main () {
  result = is_plain ? tint : texture (color_map, uv) * tint;
}
#endif
