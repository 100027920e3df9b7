<?xml version="1.0" encoding="UTF-8"?>
<materials>
  <material id="Mair">
    <property name="collidable" value="false"/>
  </material>
  <material id="Mreed">
    <property name="collidable" value="false"/>
    <property name="surface_category" value="plant"/>
  </material>
  <material id="Mloam">
    <property name="surface_category" value="earth"/>
  </material>
  <material id="Mwood"/>
  <material id="Mstone"/>
</materials>
