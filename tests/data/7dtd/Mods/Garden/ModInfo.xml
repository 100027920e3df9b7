<?xml version="1.0" encoding="UTF-8"?>
<xml>
  <Name value="Garden"/>
  <Version value="1.0.0"/>
</xml>
