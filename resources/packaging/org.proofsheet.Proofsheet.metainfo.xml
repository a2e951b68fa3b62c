<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.proofsheet.Proofsheet</id>
  <name>Proofsheet</name>
  <summary>Browse, check and cut computer-vision datasets</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Proofsheet opens COCO, Pascal VOC, CelebA, YOLO and other datasets where they lie, with no import step,
      and never changes them. It draws boxes, masks, keypoints and attributes, previews training transforms,
      finds bad annotations, scores predictions and exports filtered subsets.
    </p>
  </description>
  <launchable type="desktop-id">org.proofsheet.Proofsheet.desktop</launchable>
  <provides>
    <binary>proofsheet</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2027-01-04"/>
  </releases>
</component>
