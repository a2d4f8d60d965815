#version 450 core
#extension GL_GOOGLE_include_directive : enable
#include "sea.glslinc"

in vec2 uv;
in float level;
out vec4 out_Color;

void main() {
  // Lines that are two pixels wide at any distance, and fade towards the rim.
  float along = uv.y * ubo.lines;
  float line = 1.0 - smoothstep(0.4, 1.4, abs(fract(along) - 0.5) / fwidth(along));
  float rim = smoothstep(0.5, 0.3, length(uv - 0.5));
  vec3 color = mix(ubo.troughColor, ubo.crestColor, smoothstep(-0.4, 0.5, level));
  out_Color = vec4(color * (0.06 + line) * rim, 1.0);
}
