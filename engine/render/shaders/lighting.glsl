// Light on a surface: Lambert and GGX. A light of intensity 1 that faces a surface shows its colour.
#if defined(LIT) && !defined(VERTEX)
uniform sampler2DShadow shadow_atlas;

struct Point {
  vec3 position, normal, to_eye;
  vec3 plain_normal; // Without the normal map.
  vec3 diffuse, specular;
  float alpha; // Roughness squared.
  float openness; // The share of ambient light that its material lets in.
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

// The finest cascade that holds the point, or that has all that can shade it.
float directional_shadow (Point p, Shadow shadow) {
  vec3 at = (shadow.to_map * vec4 (p.position, 1.0)).xyz;
  float depth = max (-dot (p.position, backward.xyz), 0.0);
  vec4 across = shadow.cascades[CASCADES - 1].across;
  vec2 along = shadow.cascades[CASCADES - 1].along.xy, tile = vec2 (2.0, float (CASCADES / 3 - 1));
  for (int i = CASCADES - 2; i >= 0; i--) {
    Cascade cascade = shadow.cascades[i];
    vec2 off = abs (at.xy * cascade.across.x + cascade.across.yz - 0.5);
    bool serves = max (off.x, off.y) < 0.5 - 4.0 * shadow.terms.y || depth < cascade.along.z;
    across = serves ? cascade.across : across;
    along = serves ? cascade.along.xy : along;
    tile = serves ? vec2 (i % 3, i / 3) : tile;
  }
  at += mat3 (shadow.to_map) * p.plain_normal * (1.5 * across.w);
  return read_shadow (shadow, tile, vec3 (at.xy * across.x + across.yz, at.z * along.x + along.y));
}

// Off the surface by about a texel, so that it does not shade itself.
vec3 lift (Point p, Light light, Shadow shadow) {
  return p.position + p.plain_normal * (1.5 * shadow.cascades[0].across.w * distance (p.position, light.position.xyz));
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
  vec2 at = vec2 (d.z > 0.0 ? -d.x : d.x, d.y) * (near * shadow.cascades[0].across.x) + 0.5;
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

#ifdef PANORAMA
vec3 diffuse_panorama (vec3 n) {
  n = turn_to_panorama (n);
  vec4 sum = harmonics[0] + harmonics[1] * n.x + harmonics[2] * n.y + harmonics[3] * n.z + harmonics[4] * n.x * n.y +
             harmonics[5] * n.y * n.z + harmonics[6] * n.z * n.x + harmonics[7] * (3.0 * n.y * n.y - 1.0) +
             harmonics[8] * (n.x * n.x - n.z * n.z);
  return max (sum.rgb, 0.0) * panorama.z;
}

// What is mirrored follows Karis's fit. Light that bounces about in a rough surface makes up for what
// that loses, and the diffuse layer gets the rest: in even light, white stays white.
vec3 ambient_light (Point p) {
  float facing = clamp (dot (p.normal, p.to_eye), 0.0, 1.0);
  vec4 r = sqrt (p.alpha) * vec4 (-1.0, -0.0275, -0.572, 0.022) + vec4 (1.0, 0.0425, 1.04, -0.04);
  vec2 fit = vec2 (-1.04, 1.04) * (min (r.x * r.x, exp2 (-9.28 * facing)) * r.x + r.y) + r.zw;
  vec3 mirror = clamp ((p.specular * fit.x + fit.y) * (1.0 + p.specular * (1.0 / (fit.x + fit.y) - 1.0)), 0.0, 1.0);
  vec3 way = normalize (mix (reflect (-p.to_eye, p.normal), p.normal, p.alpha * p.alpha));
  return p.diffuse * (1.0 - mirror) * diffuse_panorama (p.normal) + mirror * read_panorama (way, p.alpha);
}
#else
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
#endif

#if defined(OCCLUSION) && !defined(BLENDED)
uniform sampler2D screen_occlusion;

// The map has half the size. Of its four nearest texels, those on the same surface count.
float find_openness (Point p) {
  float depth = log2 (abs (dot (p.position, backward.xyz)) + 1e-6);
  ivec2 size = textureSize (screen_occlusion, 0);
  vec2 scale = vec2 (size) / sizes.xy, at = gl_FragCoord.xy * scale - 0.5;
  vec2 slope = vec2 (dFdx (depth), dFdy (depth)) / scale, sum = vec2 (1e-7);
  for (int i = 0; i < 4; i++) {
    vec2 texel = floor (at) + vec2 (i & 1, i >> 1), near = 1.0 - abs (texel - at);
    vec3 found = texelFetch (screen_occlusion, clamp (ivec2 (texel), ivec2 (0), size - 1), 0).rgb;
    sum += vec2 (found.r, 1.0) * near.x * near.y * weigh_depth (found.gb, depth + dot (slope, texel - at));
  }
  return sum.x / sum.y;
}
#else
#define find_openness(p) 1.0
#endif

// LIGHTS is a sum of these, since constant indices are much faster in software.
#define DIRECTIONAL(i) directional_light (p, lights[i])
#define POINT(i) local_light (p, lights[i])
#define SPOT(i) local_light (p, lights[i])
#define DIRECTIONAL_SHADOW(i) directional_shadow (p, shadows[i])
#define POINT_SHADOW(i) point_shadow (p, lights[i], shadows[i])
#define SPOT_SHADOW(i) spot_shadow (p, lights[i], shadows[i])

vec3 shade (Point p) {
  return ambient_light (p) * (p.openness * find_openness (p)) LIGHTS;
}

// In sRGB. Leaves all below 0.8 alone, and bends the rest towards white in place of clipping it.
// Where the picture has a high range, that is left to tone.glsl.
vec3 write_light (vec3 c) {
#ifdef HIGH_RANGE
  return to_srgb (min (c, 4096.0));
#else
  float peak = max (max (c.r, c.g), max (c.b, 0.8));
  float bent = 1.0 - 0.04 / (peak - 0.6);
  return to_shown (mix (vec3 (bent), c * (bent / peak), 1.0 / (1.0 + 0.15 * (peak - bent))));
#endif
}
#endif
