<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/engine">
    <file>shaders/bloom.glsl</file>
    <file>shaders/caption.glsl</file>
    <file>shaders/common.glsl</file>
    <file>shaders/deform.glsl</file>
    <file>shaders/grid.glsl</file>
    <file>shaders/lighting.glsl</file>
    <file>shaders/mesh.glsl</file>
    <file>shaders/occlusion.glsl</file>
    <file>shaders/outline.glsl</file>
    <file>shaders/panorama.glsl</file>
    <file>shaders/shading.glsl</file>
    <file>shaders/sky.glsl</file>
    <file>shaders/smooth.glsl</file>
    <file>shaders/tone.glsl</file>
    <file>shaders/video.glsl</file>
  </gresource>
</gresources>
