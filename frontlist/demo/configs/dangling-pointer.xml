<?xml version="1.0" encoding="utf-8"?>
<config name="Dangling Pointer Press" publisher="Dangling Pointer Press" language="en" currency="USD">
  <url>{base}/titles</url>
  <next css="a.next"/>
  <record css="article.card">
    <field name="title" css="h2"/>
    <field name="subtitle" css=".tagline"/>
    <field name="link" css="h2 a"/>
    <field name="cover" css="img"/>
    <field name="author" css=".byline" regex="By (.+)" split=","/>
    <field name="translator" css=".translator"/>
    <field name="description" css=".pitch"/>
    <field name="subject" css=".topic"/>
    <field name="series" css=".series"/>
    <field name="format" css=".format"/>
    <field name="pages" css=".pages"/>
    <field name="published" xpath=".//time/@datetime"/>
    <field name="isbn" css=".isbn"/>
    <field name="price" css=".price"/>
  </record>
  <search>
    <url>{base}/search?q={query}</url>
  </search>
  <fetch delay="0" concurrency="8"/>
</config>
