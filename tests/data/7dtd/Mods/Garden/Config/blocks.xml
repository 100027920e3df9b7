<?xml version="1.0" encoding="UTF-8"?>
<garden>
  <append xpath="/blocks">
    <block name="gardenArch">
      <property name="Extends" value="crate"/>
      <property name="MultiBlockDim" value="3,3,1"/>
    </block>
  </append>
  <set xpath="/blocks/block[@name='terrLoam']/property[@name='Map.Color']/@value">80,140,60</set>
</garden>
