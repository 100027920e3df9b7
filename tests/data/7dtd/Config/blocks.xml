<?xml version="1.0" encoding="UTF-8"?>
<!-- A small game of our own invention, in the format of 7 Days to Die. -->
<blocks>
  <block name="air">
    <property name="Material" value="Mair"/>
    <property name="Shape" value="Invisible"/>
  </block>
  <block name="terrLoam">
    <property name="Material" value="Mloam"/>
    <property name="Shape" value="Terrain"/>
    <property name="Texture" value="2,3,3,3,3,3"/>
    <property name="Map.Color" value="96,128,64"/>
    <property name="Group" value="Ground"/>
  </block>
  <block name="oakShapes" shapes="All">
    <property name="Material" value="Mwood"/>
    <property name="Shape" value="New"/>
    <property name="Texture" value="7"/>
    <property name="Group" value="Building"/>
  </block>
  <block name="slateShapes" shapes="roof">
    <property name="Material" value="Mstone"/>
    <property name="Shape" value="New"/>
    <property name="Group" value="Building"/>
  </block>
  <block name="crate">
    <property name="Material" value="Mwood"/>
    <property name="Shape" value="ModelEntity"/>
    <property name="Model" value="@:Props/crate.prefab"/>
    <property name="Group" value="Furniture"/>
    <property name="CreativeMode" value="Player"/>
    <property class="Repair">
      <property name="nails" value="2"/>
      <property name="planks" value="4"/>
    </property>
  </block>
  <block name="longBench">
    <property name="Extends" value="crate" param1="Repair"/>
    <property name="Model" value="@:Props/bench.prefab"/>
    <property name="MultiBlockDim" value="2,1,1"/>
    <property name="AllowedRotations" value="Basic90"/>
  </block>
  <block name="marketStall">
    <property name="MultiBlockDim" value="3,2,1"/>
    <property name="Extends" value="crate"/>
    <property name="OnlySimpleRotations" value="true"/>
    <property class="Repair">
      <property name="planks" value="9"/>
    </property>
  </block>
  <block name="handCart">
    <property name="Extends" value="crate"/>
    <property name="OversizedBounds" value="(0,0,0.5),(1,1,2)"/>
  </block>
  <block name="beadCurtain">
    <property name="Extends" value="crate"/>
    <property name="Collide" value="melee,sight"/>
  </block>
  <block name="looseTile">
    <property name="Material" value="Mstone"/>
    <property name="Shape" value="New"/>
    <property name="Model" value="@:Shapes/Plate.fbx"/>
  </block>
  <block name="reeds">
    <property name="Material" value="Mreed"/>
    <property name="Shape" value="Grass"/>
  </block>
  <block name="sleeperGuard">
    <property name="Class" value="Sleeper"/>
    <property name="Shape" value="ModelEntity"/>
    <property name="Collide" value="melee"/>
  </block>
</blocks>
