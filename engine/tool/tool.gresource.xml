<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama">
    <file>template/README.md.in</file>
    <file>template/example.json.in</file>
    <file>template/meson.build.in</file>
    <file>template/module.c.in</file>
  </gresource>
</gresources>
