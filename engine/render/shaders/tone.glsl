// Adds the bloom to a picture of high range, and fits the sum into what a screen can show.
uniform sampler2D color_map, emission_map; // The picture and its bloom.
uniform int curve;                         // A DioToneMapping.
uniform float bloom;

#ifdef VERTEX
void main () {
  gl_Position = vec4 (screen_corner (), 0.0, 1.0);
}
#else
// Brings the peak down to `bent`, and fades toward white by what that takes away.
vec3 bend (vec3 c, float peak, float bent) {
  return mix (vec3 (bent), c * (bent / peak), 1.0 / (1.0 + 0.15 * (peak - bent)));
}

// Khronos PBR Neutral.
vec3 neutral (vec3 c) {
  float least = min (min (c.r, c.g), c.b);
  c -= least < 0.08 ? least - 6.25 * least * least : 0.04;
  float peak = max (max (c.r, c.g), max (c.b, 0.76));
  return bend (c, peak, 1.0 - 0.0576 / (peak - 0.52));
}

// Stephen Hill's fit of the ACES curve, exposed so that middle grey stays about where it is.
vec3 filmic (vec3 c) {
  c = mat3 (0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777) * c / 0.6;
  c = (c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.432951) + 0.238081);
  return mat3 (1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602) * c;
}

// Benjamin Wrensch's fit of Troy Sobotka's AgX.
vec3 agx (vec3 c) {
  c = mat3 (0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143) * c;
  c = clamp ((log2 (c + 1e-10) + 12.47393) / 16.5, 0.0, 1.0);
  c = (((((15.5 * c - 40.14) * c + 31.96) * c - 6.868) * c + 0.4298) * c + 0.1191) * c - 0.00232;
  c = mat3 (1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.09903, -0.098961, 1.151074) * c;
  return pow (max (c, 0.0), vec3 (2.2));
}

vec3 map_tones (vec3 c) {
  if (curve == 1)
    return neutral (c);
  if (curve == 2)
    return filmic (c);
  if (curve == 3)
    return agx (c);
  return bend (c, max (max (c.r, c.g), max (c.b, 1.0)), 1.0);
}

void main () {
  vec4 drawn = texelFetch (color_map, ivec2 (gl_FragCoord.xy), 0);
  vec3 glow = textureLod (emission_map, gl_FragCoord.xy / sizes.xy, 0.0).rgb * bloom;
  // Colors are premultiplied. Where nothing covers a pixel, what was added to it is all it has.
  float alpha = clamp (drawn.a, 0.0, 1.0);
  vec3 light = read_high_range (alpha > 0.0 ? drawn.rgb / alpha : drawn.rgb) + glow;
  vec3 shown = to_shown (clamp (map_tones (light), 0.0, 1.0));
  result = alpha > 0.0 ? vec4 (shown, 1.0) * alpha : vec4 (shown, max (max (shown.r, shown.g), shown.b));
}
#endif
