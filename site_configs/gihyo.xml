<?xml version="1.0" encoding="utf-8"?>
<!-- Written from three or more open-source clients, one with data of 2026. Not checked live.
     No list of all books is known, so each series is a <url>. Prices appear to be before tax. -->
<config publisher="技術評論社" language="ja" currency="JPY" enabled="false">
  <url>https://gihyo.jp/api_gh/book/series/WEB%2BDB%20PRESS%20plus?limit=100&amp;offset={offset}</url>
  <url>https://gihyo.jp/api_gh/book/series/Software%20Design%20plus?limit=100&amp;offset={offset}</url>
  <pageSize>100</pageSize>
  <more json="next"/>
  <record json="entries(list)">
    <field name="isbn" json="key"/>
    <field name="title" json="value.title" html="true"/>
    <field name="subtitle" json="value.subtitle" html="true"/>
    <field name="published" json="value.release[0]"/>
    <field name="price" json="value.price[0]"/>
    <field name="link" json="value.url"/>
    <field name="cover" json="value.cover[0]"/>
    <!-- Role, then name, then the name with its reading: the names are keys. -->
    <field name="author" json="entries(value.author)[].join(' ', [join('，', entries(value)[].key), key])"/>
  </record>
</config>
