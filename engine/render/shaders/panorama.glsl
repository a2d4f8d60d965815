// The background as the environment's image shows it.
uniform vec3 corners[3]; // Directions through the corners of the triangle.
uniform float roughness;
VARYING vec3 direction;

#ifdef VERTEX
void main () {
  direction = corners[gl_VertexID];
  gl_Position = vec4 (screen_corner (), 1.0, 1.0);
}
#else
void main () {
  result = vec4 (write_high_range (read_panorama (normalize (direction), roughness * roughness)), 1.0);
}
#endif
