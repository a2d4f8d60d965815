<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama/project">
    <file preprocess="xml-stripblanks">project-dialog.ui</file>
  </gresource>
</gresources>
