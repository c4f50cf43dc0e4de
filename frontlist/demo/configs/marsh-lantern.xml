<?xml version="1.0" encoding="utf-8"?>
<config name="Marsh &amp; Lantern" publisher="Marsh &amp; Lantern" language="en" currency="GBP">
  <url>{base}/catalogue?page={page}</url>
  <beginPage>1</beginPage>
  <endPage>4</endPage>
  <record css=".shelf li">
    <field name="title" css="h2"/>
    <field name="link" css="h2 a"/>
    <field name="author" css=".author"/>
    <field name="cover" css="img"/>
  </record>
  <detail>
    <field name="subtitle" css=".subtitle"/>
    <field name="translator" css=".translator"/>
    <field name="description" css=".blurb"/>
    <field name="subject" css=".subject"/>
    <field name="series" css=".series"/>
    <field name="pages" css=".extent"/>
    <group name="formats" css=".formats tr">
      <field name="format" css=".binding"/>
      <field name="isbn" css=".isbn"/>
      <field name="published" css=".date"/>
      <field name="price" css=".price"/>
    </group>
  </detail>
  <fetch delay="0" concurrency="8"/>
</config>
