// The built-in shaders that draw a mesh without light.
#if defined(BLUR_5) || defined(BLUR_9) || defined(BLUR_13)
#define BLUR
#endif
#if !defined(CONSTANT) && !defined(GNOMON) && !defined(SKY_BOX)
#define MAPPED
#endif

#ifdef VERTEX
uniform nap {
  mat4 projectionMatrix, viewMatrix, modelMatrix;
} mvp;

in vec3 in_Position;
#if defined(MAPPED)
in vec3 in_UV0;
#define PASSED vec4 (in_UV0, 0.0)
#elif defined(GNOMON)
in vec4 in_Color0;
#define PASSED in_Color0
#else
#define PASSED vec4 (in_Position, 0.0)
#endif
out vec4 passed;

void main () {
  gl_Position = mvp.projectionMatrix * mvp.viewMatrix * mvp.modelMatrix * vec4 (in_Position, 1.0);
  passed = PASSED;
}

#else
in vec4 passed;
out vec4 result;

#if defined(GNOMON)
void main () {
  result = passed;
}

#elif defined(FONT)
uniform UBO {
  vec3 textColor;
};
uniform sampler2D glyph;

void main () {
  result = vec4 (textColor, texture (glyph, passed.xy).r);
}

#elif defined(COLOR_ADJUSTMENT)
uniform UBO {
  float contrast, brightness, saturation;
};
uniform sampler2D colorTexture;

void main () {
  vec4 texel = texture (colorTexture, passed.xy);
  vec3 color = clamp (texel.rgb + brightness, 0.0, 1.0);
  color = clamp (0.5 + (color - 0.5) * (1.0 + tan (contrast * radians (45.0))), 0.0, 1.0);
  result = vec4 (mix (vec3 (dot (color, vec3 (0.2125, 0.7154, 0.0721))), color, saturation), texel.a);
}

#elif defined(BLUR)
uniform UBO {
  vec2 textureSize, direction;
} ubo;
uniform sampler2D colorTexture;

// Each tap is an offset in texels and a weight, and lies between two texels of a binomial kernel.
#if defined(BLUR_5)
const vec2 taps[] = vec2[] (vec2 (0.0, 5.0 / 17.0), vec2 (4.0 / 3.0, 6.0 / 17.0));
#elif defined(BLUR_9)
const vec2 taps[] = vec2[] (vec2 (0.0, 0.227027), vec2 (1.384615, 0.316216), vec2 (3.230769, 0.070270));
#else
const vec2 taps[] = vec2[] (vec2 (0.0, 0.196483), vec2 (1.411765, 0.296907), vec2 (3.294118, 0.094470), vec2 (5.176471, 0.010381));
#endif

void main () {
  result = texture (colorTexture, passed.xy) * taps[0].y;
  for (int i = 1; i < taps.length (); i++) {
    vec2 offset = ubo.direction * taps[i].x / ubo.textureSize;
    result += (texture (colorTexture, passed.xy + offset) + texture (colorTexture, passed.xy - offset)) * taps[i].y;
  }
}

#else
uniform UBO {
  vec3 color;
  float alpha;
};
#if defined(TEXTURE)
uniform sampler2D colorTexture;
#define TEXEL texture (colorTexture, passed.xy)
#elif defined(SKY_BOX)
uniform samplerCube cubeTexture;
#define TEXEL texture (cubeTexture, passed.xyz)
#else
#define TEXEL vec4 (1.0)
#endif

void main () {
  result = vec4 (color, alpha) * TEXEL;
}
#endif
#endif
