// The mean of what occlusion.glsl gave for 4 × 4 pixels, without those on other surfaces.
uniform sampler2D color_map;

#ifdef VERTEX
void main () {
  gl_Position = vec4 (screen_corner (), 0.0, 1.0);
}
#else
vec3 read_source (int x, int y) {
  return texelFetch (color_map, clamp (ivec2 (gl_FragCoord.xy) + ivec2 (x, y), ivec2 (0), textureSize (color_map, 0) - 1), 0).rgb;
}

float find_slope (float depth, int x, int y) {
  float ahead = unpack_depth (read_source (x, y).gb) - depth, behind = depth - unpack_depth (read_source (-x, -y).gb);
  return abs (ahead) < abs (behind) ? ahead : behind;
}

void main () {
  vec3 middle = read_source (0, 0);
  float depth = unpack_depth (middle.gb);
  vec2 slope = vec2 (find_slope (depth, 1, 0), find_slope (depth, 0, 1)), sum = vec2 (0.0);
  for (int y = -2; y < 2; y++)
    for (int x = -2; x < 2; x++) {
      vec3 other = read_source (x, y);
      sum += vec2 (other.r, 1.0) * weigh_depth (other.gb, depth + dot (slope, vec2 (x, y)));
    }
  result = vec4 (sum.x / sum.y, middle.gb, 1.0);
}
#endif
