<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/awaitlab/AwaitLab">
    <file>lab-card.ui</file>
    <file>lab-editor.ui</file>
    <file>lab-file-bar.ui</file>
    <file>lab-heartbeat.ui</file>
    <file>lab-inspectors.ui</file>
    <file>lab-log-pane.ui</file>
    <file>lab-source-pane.ui</file>
    <file>lab-transport.ui</file>
    <file>lab-window.ui</file>
    <file>lab.css</file>
    <file>language-specs/await-c.lang</file>
    <file alias="icons/scalable/apps/org.awaitlab.AwaitLab.svg">icons/org.awaitlab.AwaitLab.svg</file>
  </gresource>
</gresources>
