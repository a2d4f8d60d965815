#version 450 core
#extension GL_GOOGLE_include_directive : enable
#include "noise.glslinc"
#include "sea.glslinc"

uniform nap {
  mat4 projectionMatrix;
  mat4 viewMatrix;
  mat4 modelMatrix;
} mvp;

in vec3 in_Position;
in vec3 in_UV0;
out vec2 uv;
out float level;

void main() {
  vec3 at = vec3(in_Position.xy * 0.16, ubo.elapsedTime * 0.12);
  level = 0.75 * simplexd(at).w + 0.25 * simplexd(2.3 * at).w;
  vec3 raised = in_Position + vec3(0.0, 0.0, level * ubo.height);
  gl_Position = mvp.projectionMatrix * mvp.viewMatrix * mvp.modelMatrix * vec4(raised, 1.0);
  uv = in_UV0.xy;
}
