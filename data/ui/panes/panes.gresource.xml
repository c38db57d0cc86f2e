<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/paraprof/panes">
    <file>derived-panel.ui</file>
    <file>inspector.ui</file>
    <file>name-list.ui</file>
    <file>panes.css</file>
    <file>source-pane.ui</file>
    <file>table-pane.ui</file>
  </gresource>
</gresources>
