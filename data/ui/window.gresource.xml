<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/paraprof/window">
    <file>context-menus.ui</file>
    <file>library/panel.ui</file>
    <file>menu-bar.ui</file>
    <file>opaque.css</file>
    <file>shortcuts.ui</file>
    <file>sidebar.ui</file>
    <file>start-page.ui</file>
    <file>thread-picker.ui</file>
    <file>view-page.ui</file>
    <file>window.css</file>
    <file>window.ui</file>
    <file alias="icons/scalable/apps/paraprof.png">paraprof.png</file>
  </gresource>
</gresources>
