// Precedes every shader. The renderer puts a version line and definitions before it.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;

// These four mirror the structs in frame-private.h.
struct Light {
  vec4 position;  // w: 1 / range², or 0
  vec4 backwards; // Against the way that it shines. w: attenuation
  vec4 color;     // Linear, times the intensity.
  vec4 cone;      // Scale and offset from the cosine off its axis to the share that is left.
};

struct Cascade {
  vec4 across; // Scale, offset and the size of a texel in the world.
  vec4 along;  // Scale and offset of the depth, and the depth in the view up to which it serves.
};

struct Shadow {
  mat4 to_map;
  vec4 tile;        // Origin and side of its first tile in the atlas.
  vec4 terms;       // Strength, size of a texel, and a point light's depth scale and offset.
  Cascade cascades[6];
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
  vec4 panorama; // The cosine and sine of its turn, its gain, and the angle of a texel.
  vec4 harmonics[9];
};

vec3 to_linear (vec3 c) {
  return mix (pow ((c + 0.055) / 1.055, vec3 (2.4)), c / 12.92, lessThan (c, vec3 (0.04045)));
}

vec3 to_srgb (vec3 c) {
  return mix (1.055 * pow (c, vec3 (1.0 / 2.4)) - 0.055, c * 12.92, lessThan (c, vec3 (0.0031308)));
}

// For light up to 1, within a fiftieth of a byte's step. In software two roots cost less than pow ().
vec3 to_shown (vec3 c) {
  vec3 t = sqrt (sqrt (c));
  return mix ((((0.0777683 * t - 0.3279193) * t + 1.1173918) * t + 0.1974375) * t - 0.0646783, c * 12.92,
              lessThan (c, vec3 (0.0031308)));
}

// A picture of high range holds sRGB that goes on past 1, up to a limit that half floats can sum.
vec3 write_high_range (vec3 light) {
  return to_srgb (clamp (light, 0.0, 4096.0));
}

// What is no number counts as black, so that it does not spread.
vec3 read_high_range (vec3 c) {
  return min (to_linear (mix (vec3 (0.0), min (c, 64.0), greaterThan (c, vec3 (0.0)))), 4096.0);
}

// A depth in two bytes, as its logarithm.
vec2 pack_depth (float depth) {
  float steps = clamp (log2 (abs (depth) + 1e-6) / 40.0 + 0.5, 0.0, 0.999) * 255.0;
  return vec2 (floor (steps) / 255.0, fract (steps));
}

float unpack_depth (vec2 bytes) {
  return (bytes.x + bytes.y / 255.0 - 0.5) * 40.0;
}

// From 1 where a packed depth is the expected logarithm, to nearly 0 where it is 3% off.
float weigh_depth (vec2 bytes, float expected) {
  return max (1.0 - 24.0 * abs (unpack_depth (bytes) - expected), 1e-4);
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
uniform sampler2D panorama_map;

// Smaller levels of a map blur thin parts until they are too faint to keep. So where neither a pixel
// nor its neighbors are kept, one point in it decides: as many pixels stay as the thin parts cover.
float find_cutout_alpha (sampler2D map, vec2 uv, float alpha, float cutoff) {
  vec2 dx = dFdx (uv), dy = dFdy (uv), texels = (abs (dx) + abs (dy)) * vec2 (textureSize (map, 0));
  if (alpha == 0.0 || alpha >= cutoff || max (texels.x, texels.y) < 1.5)
    return alpha;
  float beside = max (max (textureGrad (map, uv + dx, dx, dy).a, textureGrad (map, uv - dx, dx, dy).a),
                      max (textureGrad (map, uv + dy, dx, dy).a, textureGrad (map, uv - dy, dx, dy).a));
  vec2 point = fract (gl_FragCoord.xy * mat2 (0.7548777, 0.5698403, 0.381966, 0.7071068)) - 0.5;
  return beside >= cutoff ? alpha : textureLod (map, uv + dx * point.x + dy * point.y, 0.0).a;
}

vec3 turn_to_panorama (vec3 way) {
  return vec3 (way.x * panorama.x - way.z * panorama.y, way.y, way.z * panorama.x + way.x * panorama.y);
}

// The light from a direction, as a surface reflects it whose roughness squared is `alpha`. A level
// is blurred by two of its texels. Where the direction changes fast, a coarser one keeps it calm.
vec3 read_panorama (vec3 way, float alpha) {
  float blur = max (1.5 * alpha / (1.0 + alpha), length (fwidth (way)));
  way = turn_to_panorama (way);
  vec2 uv = vec2 (0.5 + atan (way.z, way.x + 1e-12) / 6.2831853, acos (clamp (way.y, -1.0, 1.0)) / 3.1415927);
  return textureLod (panorama_map, uv, log2 (max (0.5 * blur / panorama.w, 1.0))).rgb * panorama.z;
}
#endif
