<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama/viewport">
    <file preprocess="xml-stripblanks">import-row.ui</file>
    <file preprocess="xml-stripblanks">viewport.ui</file>
    <file>viewport.css</file>
  </gresource>
</gresources>
