<?xml version="1.0" encoding="utf-8"?>
<!-- Written from open-source scrapers of the rebuilt site, about 2026. Not checked live. Needs the `browser` extra.
     They show no way to turn the page, and no link or price on a card. -->
<config publisher="人民邮电出版社" language="zh" currency="CNY" enabled="false">
  <url>https://www.ptpress.com.cn/publishing/book/</url>
  <browser wait=".el-col-6 p[title]"/>
  <record css=".el-col-6:has(p[title])">
    <field name="title" xpath="(.//p[@title])[1]/@title"/>
    <field name="author" xpath="(.//p)[2]"/>
    <field name="cover" css="img"/>
    <field name="isbn" css="img::attr(src)" regex="97[89](?:-?\d){10}"/>
  </record>
</config>
