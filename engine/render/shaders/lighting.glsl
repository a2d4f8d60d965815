// Light on a surface: Lambert and GGX. A light of intensity 1 that faces a surface shows its colour.
#if defined(LIT) && !defined(VERTEX)
uniform sampler2DShadow shadow_atlas;

struct Point {
  vec3 position, normal, to_eye;
  vec3 plain_normal; // Without the normal map.
  vec3 diffuse, specular;
  float alpha; // Roughness squared.
};

vec3 reflect_light (Point p, vec3 to_light) {
  float facing = max (dot (p.normal, to_light), 0.0);
  vec3 halfway = to_light + p.to_eye;
  float length2 = max (dot (halfway, halfway), 1e-6);
  float nh = dot (p.normal, halfway);
  float a2 = p.alpha * p.alpha;
  float d = min (nh * nh / length2, 1.0) * (a2 - 1.0) + 1.0;
  // Visibility and Fresnel as one term in the angle between the light and the halfway vector.
  float gloss = a2 / (d * d * max (length2, 0.4) * (p.alpha + 0.5) + 1e-12);
  return (p.diffuse + p.specular * gloss) * facing;
}

// `at` is from 0 to 1 in the tile at `column_row` of the light's block.
float read_shadow (Shadow shadow, vec2 column_row, vec3 at) {
  vec2 uv = shadow.tile.xy + (column_row + at.xy) * shadow.tile.zw;
  vec2 reach = sizes.zw * 0.6;
  float depth = min (at.z, 1.0);
  float lit = textureLod (shadow_atlas, vec3 (uv + reach, depth), 0.0) +
              textureLod (shadow_atlas, vec3 (uv - reach, depth), 0.0) +
              textureLod (shadow_atlas, vec3 (uv + vec2 (reach.x, -reach.y), depth), 0.0) +
              textureLod (shadow_atlas, vec3 (uv - vec2 (reach.x, -reach.y), depth), 0.0);
  bool inside = max (abs (at.x - 0.5), abs (at.y - 0.5)) < 0.5 - 1.5 * shadow.terms.y;
  return inside ? mix (1.0, lit * 0.25, shadow.terms.x) : 1.0;
}

float directional_shadow (Point p, Shadow shadow) {
  vec3 at = (shadow.to_map * vec4 (p.position, 1.0)).xyz;
  vec4 cascade = shadow.cascades[2];
  float column = 2.0;
  for (int i = 1; i >= 0; i--) {
    vec2 off = abs (at.xy * shadow.cascades[i].x + shadow.cascades[i].yz - 0.5);
    bool inside = max (off.x, off.y) < 0.5 - 4.0 * shadow.terms.y;
    cascade = inside ? shadow.cascades[i] : cascade;
    column = inside ? float (i) : column;
  }
  at += mat3 (shadow.to_map) * p.plain_normal * (1.5 * cascade.w);
  return read_shadow (shadow, vec2 (column, 0.0), vec3 (at.xy * cascade.x + cascade.yz, at.z));
}

// Off the surface by about a texel, so that it does not shade itself.
vec3 lift (Point p, Light light, Shadow shadow) {
  return p.position + p.plain_normal * (1.5 * shadow.cascades[0].w * distance (p.position, light.position.xyz));
}

float spot_shadow (Point p, Light light, Shadow shadow) {
  vec4 at = shadow.to_map * vec4 (lift (p, light, shadow), 1.0);
  return read_shadow (shadow, vec2 (0.0), at.xyz / max (at.w, 1e-6));
}

// A column for each axis and a row for each sign, as make_face () in shadows.c lays them out.
float point_shadow (Point p, Light light, Shadow shadow) {
  vec3 d = lift (p, light, shadow) - light.position.xyz, a = abs (d);
  float column = a.x >= a.y && a.x >= a.z ? 0.0 : a.y >= a.z ? 1.0 : 2.0;
  d = column == 0.0 ? d.yzx : column == 1.0 ? d.zxy : d;
  float near = 1.0 / max (abs (d.z), 1e-6);
  vec2 at = vec2 (d.z > 0.0 ? -d.x : d.x, d.y) * (near * shadow.cascades[0].x) + 0.5;
  return read_shadow (shadow, vec2 (column, d.z > 0.0 ? 0.0 : 1.0),
                      vec3 (at, shadow.terms.z + shadow.terms.w * near));
}

vec3 directional_light (Point p, Light light) {
  return light.color.rgb * reflect_light (p, light.backwards.xyz);
}

vec3 local_light (Point p, Light light) {
  vec3 to_light = light.position.xyz - p.position;
  float distance2 = max (dot (to_light, to_light), 1e-8);
  to_light *= inversesqrt (distance2);
  float spent = distance2 * light.position.w;
  float fade = max (1.0 - spent * spent, 0.0) *
               clamp (dot (to_light, light.backwards.xyz) * light.cone.x + light.cone.y, 0.0, 1.0);
  return light.color.rgb * reflect_light (p, to_light) * (fade * fade / (1.0 + light.backwards.w * distance2));
}

// Brighter from above. Smooth surfaces mirror a sky and a ground with a horizon between them.
vec3 ambient_light (Point p) {
  float grazing = 1.0 - clamp (dot (p.normal, p.to_eye), 0.0, 1.0);
  float up = reflect (-p.to_eye, p.normal).y;
  float sky = clamp (0.5 + up / (0.03 + 2.0 * p.alpha), 0.0, 1.0);
  grazing *= grazing;
  float smoothness = 1.0 - sqrt (p.alpha);
  vec3 mirror = mix (p.specular, vec3 (1.0), grazing * grazing * smoothness * smoothness * 0.6);
  return ambient.rgb * (p.diffuse * (0.72 + 0.28 * p.normal.y) +
                        mirror * mix (0.45, 1.0 + smoothness * (1.2 - 0.8 * up), sky));
}

// LIGHTS is a sum of these, since constant indices are much faster in software.
#define DIRECTIONAL(i) directional_light (p, lights[i])
#define POINT(i) local_light (p, lights[i])
#define SPOT(i) local_light (p, lights[i])
#define DIRECTIONAL_SHADOW(i) directional_shadow (p, shadows[i])
#define POINT_SHADOW(i) point_shadow (p, lights[i], shadows[i])
#define SPOT_SHADOW(i) spot_shadow (p, lights[i], shadows[i])

vec3 shade (Point p) {
  return ambient_light (p) LIGHTS;
}

// Leaves all below 0.8 alone, and bends the rest towards white in place of clipping it.
vec3 soften (vec3 c) {
  float peak = max (max (c.r, c.g), max (c.b, 0.8));
  float bent = 1.0 - 0.04 / (peak - 0.6);
  return mix (vec3 (bent), c * (bent / peak), 1.0 / (1.0 + 0.15 * (peak - bent)));
}
#endif
