<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama/inspector">
    <file>inspector.css</file>
  </gresource>
</gresources>
