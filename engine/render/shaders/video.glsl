// A video's frame over the whole picture: from one plane of RGBA with COLOR_MAP, or else from Y, Cb and Cr.
uniform sampler2D planes[3];
uniform vec4 to_rgb[3];
uniform int turns;
uniform vec2 chroma_scale; // Below 1 where an odd side leaves half of the last sample over.
VARYING vec2 uv;

#ifdef VERTEX
void main () {
  vec2 corner = screen_corner ();
  uv = vec2 (0.5) + vec2 (0.5, -0.5) * corner;
  for (int i = 0; i < turns; i++)
    uv = vec2 (uv.y, 1.0 - uv.x);
  gl_Position = vec4 (corner, 0.0, 1.0);
}
#else
void main () {
#ifdef COLOR_MAP
  result = texture (planes[0], uv);
#else
  vec2 at = uv * chroma_scale;
  vec4 color = vec4 (texture (planes[0], uv).r, texture (planes[1], at).r, texture (planes[2], at).r, 1.0);
  result = vec4 (clamp (vec3 (dot (to_rgb[0], color), dot (to_rgb[1], color), dot (to_rgb[2], color)), 0.0, 1.0), 1.0);
#endif
}
#endif
