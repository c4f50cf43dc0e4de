<?xml version="1.0" encoding="utf-8"?>
<config publisher="Kittiwake University Press" language="en" currency="GBP" newestFirst="true">
  <url>{base}/api/titles?page={page}</url>
  <more json="hasNext"/>
  <record json="titles">
    <field name="title" json="name"/>
    <field name="subtitle" json="subtitle"/>
    <field name="link" json="slug" template="/books/{value}"/>
    <field name="cover" json="image"/>
    <field name="author" json="authors[].name"/>
    <field name="description" json="summary"/>
    <field name="subject" json="discipline"/>
    <field name="series" json="series"/>
    <field name="pages" json="extent"/>
    <field name="published" json="released"/>
    <group name="formats" json="editions">
      <field name="isbn" json="isbn"/>
      <field name="format" json="binding"/>
      <field name="price" json="pence" minorUnits="2"/>
    </group>
  </record>
  <search>
    <url>{base}/api/titles?q={query}</url>
  </search>
  <fetch delay="0" concurrency="8"/>
</config>
