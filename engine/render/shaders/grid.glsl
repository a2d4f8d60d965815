// A square of a plane through the origin, ruled at three spacings.
uniform vec3 axes[3];   // The way to its middle from the camera, and to its two sides from there.
uniform vec4 extent;    // Its middle in the plane, half of its side, and the finest spacing.
uniform vec3 colors[3]; // Of the two axes, and of the other lines.
uniform vec2 weights;   // How far the finest lines have faded in, and their width in pixels.
VARYING vec2 offset;

#ifdef VERTEX
void main () {
  offset = vec2 (gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  gl_Position = to_clip * vec4 (axes[0] + axes[1] * offset.x + axes[2] * offset.y, 1.0);
}
#else
// Lines fade out before they come close enough to shimmer.
float rule (vec2 at, vec2 pixels, float spacing) {
  vec2 cell = spacing * pixels;
  vec2 line = clamp (0.5 + weights.y * 0.5 - abs (fract (at / spacing + 0.5) - 0.5) * cell, 0.0, 1.0);
  line *= clamp ((cell / weights.y - 2.0) / 12.0, 0.0, 1.0);
  return max (line.x, line.y);
}

void main () {
  vec2 at = extent.xy + offset * extent.z, dx = dFdx (offset), dy = dFdy (offset);
  vec2 pixels = inversesqrt (dx * dx + dy * dy + 1e-30) / extent.z;
  float alpha = max (max (rule (at, pixels, extent.w) * 0.16 * weights.x,
                          rule (at, pixels, extent.w * 10.0) * mix (0.16, 0.3, weights.x)),
                     rule (at, pixels, extent.w * 100.0) * 0.3);
  vec2 axis = clamp (0.5 + weights.y * 0.7 - abs (at) * pixels, 0.0, 1.0) * 0.8;
  vec4 sum = vec4 (colors[2], 1.0) * alpha;
  sum = mix (sum, vec4 (colors[0], 1.0), axis.y);
  sum = mix (sum, vec4 (colors[1], 1.0), axis.x);
  float near = max (1.0 - length (offset), 0.0);
  result = sum * mix (1.0, near * near, eye.w);
}
#endif
