<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/diorama/Diorama">
    <file>app/audience-button.ui</file>
    <file>app/editor.css</file>
    <file>app/welcome.ui</file>
    <file>app/window-play.ui</file>
    <file>app/window.ui</file>
    <file>app/workspace.ui</file>
    <file>commands/chooser.ui</file>
    <file>outline/outline.css</file>
    <file>outline/outline.ui</file>
    <file>project/project-dialog.ui</file>
  </gresource>
</gresources>
