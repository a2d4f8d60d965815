<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama/outline">
    <file>outline.css</file>
    <file>outline.ui</file>
  </gresource>
</gresources>
