<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama">
    <file>editor.css</file>
    <file preprocess="xml-stripblanks">welcome.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file preprocess="xml-stripblanks">workspace.ui</file>
  </gresource>
</gresources>
