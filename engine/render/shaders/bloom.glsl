// One step of bloom: takes what is too bright at half the size (0), halves (1), or doubles (2).
uniform sampler2D color_map;
uniform int step_number;
uniform float threshold;
VARYING vec2 uv;

#ifdef VERTEX
void main () {
  uv = screen_corner () * 0.5 + 0.5;
  gl_Position = vec4 (screen_corner (), 0.0, 1.0);
}
#else
vec3 read_source (float x, float y) {
  vec3 c = textureLod (color_map, uv + vec2 (x, y) / vec2 (textureSize (color_map, 0)), 0.0).rgb;
  if (step_number > 0)
    return c;
  c = read_high_range (c);
  float peak = max (max (c.r, c.g), max (c.b, 1e-6));
  return c * (max (peak - threshold, 0.0) / peak);
}

vec3 read_corners (float reach) {
  return read_source (reach, reach) + read_source (-reach, reach) + read_source (reach, -reach) +
         read_source (-reach, -reach);
}

vec3 read_sides (float reach) {
  return read_source (reach, 0.0) + read_source (-reach, 0.0) + read_source (0.0, reach) + read_source (0.0, -reach);
}

void main () {
  if (step_number == 0)
    result = vec4 (read_corners (0.5) / 4.0, 1.0);
  else if (step_number == 1)
    result = vec4 ((read_source (0.0, 0.0) + read_corners (1.0)) / 8.0 + read_sides (2.0) / 16.0 + read_corners (2.0) / 32.0, 1.0);
  else
    result = vec4 (read_source (0.0, 0.0) / 4.0 + read_sides (1.0) / 8.0 + read_corners (1.0) / 16.0, 1.0);
}
#endif
