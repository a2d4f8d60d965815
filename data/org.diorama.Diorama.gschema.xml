<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="diorama">
  <!-- The values are AdwColorScheme's. -->
  <enum id="org.diorama.Diorama.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <enum id="org.diorama.Diorama.SnapTarget">
    <value nick="grid" value="1"/>
    <value nick="surface" value="2"/>
    <value nick="vertex" value="3"/>
  </enum>
  <schema id="org.diorama.Diorama" path="/org/diorama/Diorama/">
    <key name="style" enum="org.diorama.Diorama.Style">
      <default>'system'</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Paths of the files that were used last</summary>
    </key>
    <key name="last-views" type="a(aya{sv})">
      <default>[]</default>
      <summary>How each of the latest files was last looked at</summary>
    </key>
    <key name="trusted-modules" type="a(ays)">
      <default>[]</default>
      <summary>Path and SHA-256 of each module that may load without a question</summary>
    </key>
    <key name="trusted-module-folders" type="aay">
      <default>[]</default>
      <summary>Folders whose modules may be built and loaded without a question</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 720)</default>
      <summary>Size of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="sidebar-width" type="i">
      <default>260</default>
      <summary>Width of the entity tree and the resource panel</summary>
    </key>
    <key name="tree-height" type="i">
      <default>320</default>
      <summary>Height of the entity tree</summary>
    </key>
    <key name="inspector-width" type="i">
      <default>340</default>
      <summary>Width of the inspector</summary>
    </key>
    <key name="bottom-height" type="i">
      <default>170</default>
      <summary>Height of the panel below the viewport</summary>
    </key>
    <key name="show-grid" type="b">
      <default>true</default>
      <summary>Whether the viewport shows its grid</summary>
    </key>
    <key name="show-icons" type="b">
      <default>true</default>
      <summary>Whether the viewport shows icons for cameras, lights and empty entities</summary>
    </key>
    <key name="show-links" type="b">
      <default>true</default>
      <summary>Whether the viewport shows the links of the selection</summary>
    </key>
    <key name="show-stats" type="b">
      <default>false</default>
      <summary>Whether the viewport shows frame time and counts</summary>
    </key>
    <key name="show-scenery" type="b">
      <default>true</default>
      <summary>Whether the scene shows dimmed around an open template</summary>
    </key>
    <key name="allow-network" type="b">
      <default>false</default>
      <summary>Whether scenes may listen and send beyond this computer</summary>
    </key>
    <key name="snap-to" enum="org.diorama.Diorama.SnapTarget">
      <default>'grid'</default>
      <summary>What moving and dropping snap to</summary>
    </key>
    <key name="move-step" type="d">
      <range min="0.001" max="100000"/>
      <default>0.5</default>
      <summary>Distance to which moving snaps</summary>
    </key>
    <key name="rotate-step" type="d">
      <range min="0.1" max="180"/>
      <default>15.0</default>
      <summary>Degrees to which rotating snaps</summary>
    </key>
    <key name="scale-step" type="d">
      <range min="0.001" max="10"/>
      <default>0.1</default>
      <summary>Factor to which scaling snaps</summary>
    </key>
    <key name="brush-on-grid" type="b">
      <default>true</default>
      <summary>Whether the brush paints on a grid instead of on surfaces</summary>
    </key>
    <key name="brush-turn" type="d">
      <range min="0" max="180"/>
      <default>0.0</default>
      <summary>Degrees by which the brush turns an instance at most</summary>
    </key>
    <key name="brush-size" type="d">
      <range min="0" max="90"/>
      <default>0.0</default>
      <summary>Percent by which the brush makes an instance larger or smaller at most</summary>
    </key>
  </schema>
</schemalist>
