#version 450 core

uniform UBO {
  float glow;
  float vignette;
} ubo;

uniform sampler2D sharp;
uniform sampler2D blurred;

in vec2 uv;
out vec4 out_Color;

void main() {
  vec3 color = texture(sharp, uv).rgb + ubo.glow * texture(blurred, uv).rgb;
  out_Color = vec4(color * (1.0 - ubo.vignette * dot(uv - 0.5, uv - 0.5)), 1.0);
}
