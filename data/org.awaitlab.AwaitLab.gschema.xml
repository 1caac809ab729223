<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <!-- The window as it was last closed. A divider at -1 has not been moved. -->
  <schema id="org.awaitlab.AwaitLab" path="/org/awaitlab/AwaitLab/">
    <key name="width" type="i"><default>1440</default></key>
    <key name="height" type="i"><default>860</default></key>
    <key name="maximized" type="b"><default>false</default></key>
    <key name="lesson" type="s"><default>'sample'</default></key>
    <key name="show-lessons" type="b"><default>true</default></key>
    <key name="show-generated" type="b"><default>false</default></key>
    <key name="rows-divider" type="i"><default>-1</default></key>
    <key name="top-divider" type="i"><default>-1</default></key>
    <key name="bottom-divider" type="i"><default>-1</default></key>
  </schema>
</schemalist>
