<?xml version="1.0" encoding="UTF-8"?>
<shapes>
  <shape name="cube">
    <property name="Model" value="@:Shapes/Cube.fbx"/>
    <property name="ShapeCategories" value="Square"/>
  </shape>
  <shape name="cubeHalf">
    <property name="Model" value="@:Shapes/half.fbx"/>
    <property name="ShapeCategories" value="Square"/>
  </shape>
  <shape name="ramp" tag="Roof">
    <property name="Model" value="@:Shapes/ramp.fbx"/>
    <property name="ShapeCategories" value="Slopes"/>
  </shape>
  <shape name="pole">
    <property name="Model" value="@:Shapes/pole.fbx"/>
  </shape>
  <shape name="panel">
    <property name="Model" value="@:Shapes/panel.fbx"/>
    <property name="WaterClipPlane" value="0, 0, 1, -0.125"/>
    <property name="WaterFlow" value="T,B,N,W,E,"/>
  </shape>
  <shape name="eaveLeft" tag="Roof">
    <property name="Model" value="@:Shapes/eave_left.fbx"/>
    <property name="MirrorSibling" value="eaveRight"/>
  </shape>
  <shape name="eaveRight" tag="Roof">
    <property name="Model" value="@:Shapes/eave_right.fbx"/>
    <property name="MirrorSibling" value="eaveLeft"/>
  </shape>
</shapes>
