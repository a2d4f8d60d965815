#version 450 core

uniform UBO {
  vec3 topColor;
  vec3 bottomColor;
  float elapsedTime;
} ubo;

in vec2 uv;
out vec4 out_Color;

void main() {
  // A disc, with gaps that sink and widen. Picking and outlines leave out what is discarded.
  if (length(uv - 0.5) > 0.5 || fract(uv.y * 14.0 + ubo.elapsedTime * 0.4) < 0.7 - 1.1 * uv.y)
    discard;
  out_Color = vec4(mix(ubo.bottomColor, ubo.topColor, uv.y), 1.0);
}
