<?xml version="1.0" encoding="UTF-8"?>
<prefab>
  <!-- <property name="PrefabSize" value="9, 9, 9" /> -->
  <property name="PrefabSize" value="7, 5, 6" />
  <property name="DifficultyTier" value="2" />
  <property name="Zoning" value="ResidentialOld" />
  <property name="Tags" value="rural, market" />
  <property name="EditorGroups" value="rural" />
  <property name="YOffset" value="-1" />
  <property name="RotationToFaceNorth" value="2" />
  <property name="SleeperVolumeSize" value="3, 2, 2" />
  <property name="SleeperVolumeStart" value="1, 1, 1" />
  <property name="SleeperVolumeGroupId" value="1" />
  <property name="SleeperVolumeGroup" value="GroupGuards,1,2" />
  <property name="POIMarkerSize" value="2, 1, 1" />
  <property name="POIMarkerStart" value="-2, 1, 5" />
  <property name="POIMarkerPartRotations" value="0" />
  <property class="IndexedBlockOffsets">
    <property class="FetchContainer">
      <property name="0" value="6, 1, 5" />
    </property>
  </property>
</prefab>
