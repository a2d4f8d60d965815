// Draws around the mask's shapes: red is selected, green lies below that, and blue is hovered.
uniform sampler2D mask;
uniform vec3 colors[2]; // Selection and hover.
uniform float width;    // In pixels.

#ifdef VERTEX
void main () {
  gl_Position = vec4 (screen_corner (), 0.0, 1.0);
}
#else
vec3 both_ways (vec2 uv, vec2 reach) {
  reach *= width / sizes.xy;
  return textureLod (mask, uv + reach, 0.0).rgb + textureLod (mask, uv - reach, 0.0).rgb;
}

void main () {
  vec2 uv = gl_FragCoord.xy / sizes.xy;
  vec3 inside = texelFetch (mask, ivec2 (gl_FragCoord.xy), 0).rgb;
  vec3 around = both_ways (uv, vec2 (0.92, 0.38)) + both_ways (uv, vec2 (0.38, 0.92)) +
                both_ways (uv, vec2 (-0.38, 0.92)) + both_ways (uv, vec2 (-0.92, 0.38));
  vec3 edge = min (around * 0.7, 1.0) * (1.0 - inside);
  vec4 selection = vec4 (colors[0], 1.0) * max (edge.r, edge.g * 0.7);
  result = mix (selection, vec4 (colors[1], 1.0), max (edge.b, inside.b * 0.22));
}
#endif
