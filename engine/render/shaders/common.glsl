// Precedes every shader. The renderer puts a version line and definitions before it.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;

// These three mirror the structs in frame-private.h.
struct Light {
  vec4 position;  // w: 1 / range², or 0
  vec4 backwards; // Against the way that it shines. w: attenuation
  vec4 color;     // Linear, times the intensity.
  vec4 cone;      // Scale and offset from the cosine off its axis to the share that is left.
};

struct Shadow {
  mat4 to_map;
  vec4 tile;        // Origin and side of its first tile in the atlas.
  vec4 terms;       // Strength, size of a texel, and a point light's depth scale and offset.
  vec4 cascades[3]; // Scale, offset and the size of a texel in the world.
};

layout (std140) uniform Frame {
  mat4 to_clip;  // From the world, moved so that the camera is its origin.
  vec4 eye;      // w: 1 with perspective
  vec4 backward; // The camera's +Z.
  vec4 ambient;  // Linear.
  vec4 fog;      // sRGB, and density.
  vec4 sizes;    // Of the picture in pixels, and of a texel of the shadow atlas.
  Light lights[MAX_LIGHTS];
  Shadow shadows[MAX_SHADOWS];
};

vec3 to_linear (vec3 c) {
  return mix (pow ((c + 0.055) / 1.055, vec3 (2.4)), c / 12.92, lessThan (c, vec3 (0.04045)));
}

vec3 to_srgb (vec3 c) {
  return mix (1.055 * pow (c, vec3 (1.0 / 2.4)) - 0.055, c * 12.92, lessThan (c, vec3 (0.0031308)));
}

#ifdef VERTEX
#define VARYING out
// The corner of one triangle that covers the picture.
vec2 screen_corner () {
  return vec2 (gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
}
#else
#define VARYING in
layout (location = 0) out vec4 result;
#endif
