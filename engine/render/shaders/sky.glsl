// The background: a gradient from the horizon up to the sky and down to the ground.
uniform vec3 corners[3]; // Directions through the corners of the triangle.
uniform vec3 colors[3];  // Sky, horizon and ground, in sRGB.
VARYING vec3 direction;

#ifdef VERTEX
void main () {
  direction = corners[gl_VertexID];
  gl_Position = vec4 (screen_corner (), 1.0, 1.0);
}
#else
void main () {
  float height = normalize (direction).y;
  float near = 1.0 - abs (height);
  near *= near;
  near *= near;
  result = vec4 (height > 0.0 ? mix (colors[0], colors[1], near) : mix (colors[2], colors[1], near * near * near), 1.0);
}
#endif
