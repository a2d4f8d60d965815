// The built-in shaders with light and shadows.
#include "blinnphongutils.glslinc"
#include "maxlights.glslinc"
#include "shadow.glslinc"

uniform nap {
  mat4 projectionMatrix, viewMatrix, modelMatrix, normalMatrix;
  vec3 cameraPosition;
} mvp;

uniform UBO {
  vec3 ambient, diffuse, specular;
  vec2 fresnel;
  float shininess, alpha, reflection;
  uint environment;
} ubo;

#ifdef VERTEX
in vec3 in_Position, in_Normals;
#ifdef BLINN_PHONG_TEXTURE
in vec3 in_UV0;
#endif
out vec3 position, normal;
out vec2 uv;
out float rim;

void main () {
  gl_Position = mvp.projectionMatrix * mvp.viewMatrix * mvp.modelMatrix * vec4 (in_Position, 1.0);
  position = (mvp.modelMatrix * vec4 (in_Position, 1.0)).xyz;
  normal = normalize (mat3 (mvp.normalMatrix) * in_Normals);
  float away = 1.0 - dot (normal, normalize (mvp.cameraPosition - position));
  rim = ubo.fresnel.x * pow (clamp (away, 1e-20, 1.0), ubo.fresnel.y);
#ifdef BLINN_PHONG_TEXTURE
  uv = in_UV0.xy;
#endif
}

#else
layout (constant_id = 0) const uint QUAD_SAMPLE_COUNT = 8;
layout (constant_id = 1) const uint CUBE_SAMPLE_COUNT = 4;
layout (constant_id = 2) const uint ENABLE_ENVIRONMENT_MAPPING = 1;
layout (constant_id = 3) const uint DIFFUSE_ONLY = 0;

uniform light {
  Light lights[MAX_LIGHTS];
  uint count;
} lit;

uniform shadow {
  mat4 lightViewProjectionMatrix[MAX_LIGHTS];
  vec2 nearFar[MAX_LIGHTS];
  float strength[MAX_LIGHTS], spread[MAX_LIGHTS];
  uint flags, count;
} shade;

uniform sampler2DShadow shadowMaps[MAX_LIGHTS];
uniform samplerCubeShadow cubeShadowMaps[MAX_LIGHTS];
uniform samplerCube environmentMap;
#ifdef BLINN_PHONG_TEXTURE
uniform sampler2D colorTexture;
#endif

in vec3 position, normal;
in vec2 uv;
in float rim;
out vec4 result;

// The share of a light that reaches the point, by its flat map and by its cube.
float read_map (uint i, uint map) {
  vec4 seen = shade.lightViewProjectionMatrix[i] * vec4 (position, 1.0);
  vec3 at = seen.xyz / seen.w;
  if (seen.w <= 0.0 || any (greaterThan (abs (at), vec3 (1.0))))
    return 1.0;
  at.xy = 0.5 + vec2 (0.5, -0.5) * at.xy;
  vec2 reach = shade.spread[i] / vec2 (textureSize (shadowMaps[map], 0));
  uint n_samples = clamp (QUAD_SAMPLE_COUNT, 1u, 64u);
  float sum = 0.0;
  for (uint tap = 0; tap < n_samples; tap++)
    sum += texture (shadowMaps[map], vec3 (at.xy + POISSON_DISK[tap] * reach, at.z));
  return sum / float (n_samples);
}

float read_cube (uint i, uint map) {
  vec3 gap = position - lit.lights[i].origin, axis = cubeFace (gap);
  float distance = dot (gap, axis);
  float depth = nonLinearDepth (distance, shade.nearFar[i].x, shade.nearFar[i].y);
  float reach = distance * shade.spread[i] / float (textureSize (cubeShadowMaps[map], 0).x);
  uint n_samples = clamp (CUBE_SAMPLE_COUNT, 1u, 64u);
  float sum = 0.0;
  for (uint tap = 0; tap < n_samples; tap++) {
    vec2 offset = POISSON_DISK[tap] * reach;
    sum += texture (cubeShadowMaps[map], vec4 (gap + axis.yzx * offset.x + axis.zxy * offset.y, depth));
  }
  return sum / float (n_samples);
}

void main () {
  vec3 facing = normalize (normal);
  BlinnPhongMaterial material = { ubo.ambient, ubo.diffuse, ubo.specular, ubo.shininess };
#ifdef BLINN_PHONG_TEXTURE
  material.diffuse *= texture (colorTexture, uv).rgb;
#endif
  if (ENABLE_ENVIRONMENT_MAPPING > 0u && ubo.environment > 0u) {
    vec3 mirrored = reflect (normalize (position - mvp.cameraPosition), facing);
    material.diffuse *= mix (material.diffuse, texture (environmentMap, mirrored).rgb, ubo.reflection);
  }
  vec3 sum = vec3 (0.0);
  for (uint i = 0; i < min (lit.count, MAX_LIGHTS); i++) {
    uint flags = lit.lights[i].flags;
    float reached = 1.0;
    if (isShadowEnabled (flags) && getShadowMapType (flags) == SHADOWMAP_CUBE)
      reached = read_cube (i, getShadowMapIndex (flags));
    else if (isShadowEnabled (flags))
      reached = read_map (i, getShadowMapIndex (flags));
    if (isLightEnabled (flags))
      sum += computeLight (lit.lights[i], material, mvp.cameraPosition, facing, position) *
             (1.0 - (1.0 - reached) * shade.strength[i]);
  }
  result = vec4 (DIFFUSE_ONLY > 0u ? ubo.diffuse : mix (sum, vec3 (1.0), rim) + ubo.ambient, ubo.alpha);
}
#endif
