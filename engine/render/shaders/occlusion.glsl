// Gives the share of light that reaches each point, and its depth. Each pixel of a 4 × 4 block looks
// in other directions, and smooth.glsl takes their mean.
uniform sampler2D color_map; // Depths.
uniform mat4 from_clip;
uniform vec3 settings; // Strength, radius, and the projection's scale of Y.

#define SAMPLES 16

#ifdef VERTEX
void main () {
  gl_Position = vec4 (screen_corner (), 0.0, 1.0);
}
#else
// As the camera sees it. What lies outside of the picture is at the far plane.
vec3 locate (ivec2 pixel) {
  ivec2 size = textureSize (color_map, 0), within = clamp (pixel, ivec2 (0), size - 1);
  float depth = within == pixel ? texelFetch (color_map, within, 0).r : 1.0;
  vec4 point = from_clip * vec4 (vec3 ((vec2 (pixel) + 0.5) / vec2 (size), depth) * 2.0 - 1.0, 1.0);
  return point.xyz / point.w;
}

// Of the two neighbors, the nearer is more likely to lie on the same surface.
vec3 along_surface (ivec2 pixel, vec3 here, ivec2 way) {
  vec3 ahead = locate (pixel + way) - here, behind = here - locate (pixel - way);
  return normalize (abs (ahead.z) < abs (behind.z) ? ahead : behind);
}

void main () {
  ivec2 pixel = ivec2 (gl_FragCoord.xy);
  vec3 here = locate (pixel);
  vec3 normal = normalize (cross (along_surface (pixel, here, ivec2 (1, 0)), along_surface (pixel, here, ivec2 (0, 1))));
  float rows = float (textureSize (color_map, 0).y);
  float reach = rows * min (0.5 * settings.y * settings.z / mix (1.0, -here.z, eye.w), 0.25);
  int turn = (pixel.x & 3) * 4 + (pixel.y & 3);
  float hidden = 0.0;
  for (int i = 0; i < SAMPLES; i++) {
    float angle = 2.399963 * float (i) + 0.392699 * float (turn);
    float away = 1.0 + reach * (float (i) + float (turn * 7 & 15) / 16.0) / float (SAMPLES);
    vec3 way = (locate (pixel + ivec2 (round (vec2 (cos (angle), sin (angle)) * away))) - here) / settings.y;
    float far2 = dot (way, way);
    hidden += max (dot (way, normal) * inversesqrt (far2 + 1e-6) - 0.1, 0.0) * max (1.0 - far2, 0.0);
  }
  // A normal that could not be had makes this no number, which fails the comparison.
  hidden = hidden > 0.0 && texelFetch (color_map, pixel, 0).r < 1.0 ? hidden / float (SAMPLES) : 0.0;
  result = vec4 (exp (-5.0 * settings.x * hidden), pack_depth (-here.z), 1.0);
}
#endif
