<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/engine">
    <file>glsl/blinn-phong.glsl</file>
    <file>glsl/blinnphongmaterial.glslinc</file>
    <file>glsl/blinnphongutils.glslinc</file>
    <file>glsl/cubemap.glslinc</file>
    <file>glsl/light.glslinc</file>
    <file>glsl/maxlights.glslinc</file>
    <file>glsl/new.frag</file>
    <file>glsl/new.vert</file>
    <file>glsl/noise.glslinc</file>
    <file>glsl/poissondisk.glslinc</file>
    <file>glsl/shadow.glslinc</file>
    <file>glsl/unlit.glsl</file>
    <file>glsl/utils.glslinc</file>
    <file>glsl/whole-picture.glsl</file>
  </gresource>
</gresources>
