<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/ridgeline/Ridgeline">
    <file>style.css</file>
    <file>dark.css</file>
    <file alias="icons/scalable/apps/org.ridgeline.Ridgeline.svg">org.ridgeline.Ridgeline.svg</file>
  </gresource>
</gresources>
