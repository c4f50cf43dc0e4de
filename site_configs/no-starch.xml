<?xml version="1.0" encoding="utf-8"?>
<!-- Written from undated open-source scrapers. Not checked live. The list's order and paging are unknown. -->
<config publisher="No Starch Press" language="en" currency="USD" enabled="false">
  <url>https://nostarch.com/catalog.htm</url>
  <!-- "nostrach" is the site's own spelling. -->
  <record css="div.nostrach-views-row">
    <field name="title" css=".product-title"/>
    <field name="subtitle" css=".product-subtitle"/>
    <field name="author" css=".product-author"/>
    <field name="price" css="span.uc-price"/>
    <field name="link" xpath="(.//a)[1]"/>
  </record>
  <detail>
    <field name="isbn" css="meta[property='product:isbn']"/>
    <field name="cover" css="meta[property='og:image:url']::attr(content)"/>
    <field name="price" css="meta[property='product:price:amount']"/>
    <field name="currency" css="meta[property='product:price:currency']"/>
    <field name="published" css=".field-name-released-date" regex="[A-Z][a-z]+ \d{4}"/>
    <field name="pages" css=".field-name-released-date" regex="(\d+) ?p"/>
  </detail>
</config>
