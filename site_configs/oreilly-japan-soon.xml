<?xml version="1.0" encoding="utf-8"?>
<!-- The feed of forthcoming titles. Written from ten or more undated open-source readers. Not checked live. -->
<config name="オライリー・ジャパン（近刊）" publisher="オライリー・ジャパン" language="ja" currency="JPY" enabled="false">
  <url>https://www.oreilly.co.jp/catalog/soon.xml</url>
</config>
