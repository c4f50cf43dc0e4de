<?xml version="1.0" encoding="utf-8"?>
<!-- Written from three undated open-source scrapers. Not checked live. The table has no authors. -->
<config publisher="オライリー・ジャパン" language="ja" currency="JPY" enabled="false">
  <url>https://www.oreilly.co.jp/catalog/</url>
  <record css="table#bookTable tbody tr">
    <field name="title" css="td.title a"/>
    <field name="link" css="td.title a"/>
    <field name="isbn" css="td.isbn"/>
    <field name="price" css="td.price"/>
    <field name="published" xpath="td[4]"/>
  </record>
</config>
