<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/engine">
    <file>nap-types.json</file>
  </gresource>
</gresources>
