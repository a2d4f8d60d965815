<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/engine">
    <file>shaders/common.glsl</file>
    <file>shaders/deform.glsl</file>
    <file>shaders/grid.glsl</file>
    <file>shaders/lighting.glsl</file>
    <file>shaders/mesh.glsl</file>
    <file>shaders/outline.glsl</file>
    <file>shaders/sky.glsl</file>
  </gresource>
</gresources>
