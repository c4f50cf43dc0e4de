<?xml version="1.0" encoding="utf-8"?>
<config publisher="Paper Comet" language="en">
  <url>{base}/feed.atom</url>
  <fetch delay="0" concurrency="8"/>
</config>
