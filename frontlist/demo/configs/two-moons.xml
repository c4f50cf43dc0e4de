<?xml version="1.0" encoding="utf-8"?>
<config name="Two Moons Bookshop 双月书店">
  <url>{base}/new</url>
  <next css="a[rel=next]"/>
  <record css=".product">
    <field name="title" css=".name"/>
    <field name="link" css=".name"/>
    <field name="cover" css="img"/>
    <field name="author" css=".by" split=";"/>
    <field name="translator" css=".tr"/>
    <field name="publisher" css=".house"/>
    <field name="published" css=".when"/>
    <field name="format" css=".binding"/>
    <field name="subject" css=".shelf"/>
    <field name="series" css=".series"/>
    <field name="isbn" css=".code"/>
    <field name="language" xpath="@lang"/>
    <field name="description" css=".note"/>
    <field name="price" css=".now"/>
    <field name="list_price" css="del"/>
  </record>
  <search>
    <url>{base}/find?q={query}</url>
  </search>
  <fetch delay="0" concurrency="8"/>
</config>
