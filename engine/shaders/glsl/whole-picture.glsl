// The built-in shaders that cover the picture with the first three vertices of any mesh.
#include "cubemap.glslinc"

#ifdef VERTEX
uniform nap {
  mat4 projectionMatrix, viewMatrix, modelMatrix;
} mvp;
out vec2 corner;
out vec3 direction;

void main () {
  corner = vec2 (gl_VertexIndex == 2 ? 3.0 : -1.0, gl_VertexIndex == 1 ? 3.0 : -1.0);
  // Just before the far plane, so that it hides the editor's background and nothing else.
  gl_Position = vec4 (corner, 0.9999995, 1.0);
#ifdef SKY
  vec4 seen = inverse (mvp.projectionMatrix) * vec4 (corner, 0.0, 1.0);
  direction = inverse (mat3 (mvp.viewMatrix * mvp.modelMatrix)) * (seen.xyz / seen.w);
#endif
}

#else
in vec2 corner;
in vec3 direction;
out vec4 result;

#ifdef PANORAMA
uniform UBO {
  uint face;
};
uniform sampler2D equiTexture;

void main () {
  result = textureLod (equiTexture, dirToUV (normalize (uvToXYZ (face, corner))), 0.0);
}

#else
uniform UBO {
  vec3 color;
  float alpha;
};
#ifdef SKY
uniform samplerCube cubeTexture;
#endif

void main () {
  result = vec4 (color, alpha);
#ifdef SKY
  result *= texture (cubeTexture, direction);
#endif
}
#endif
#endif
