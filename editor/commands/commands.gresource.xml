<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama/commands">
    <file>chooser.ui</file>
  </gresource>
</gresources>
