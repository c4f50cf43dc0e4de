<?xml version="1.0" encoding="utf-8"?>
<!-- A WooCommerce shop. Set `shop` to its address.
     Written from the Store API's official documentation and an open-source client. Not checked live.
     The API has no author, date or ISBN; an ISBN is taken from the stock number or the text. -->
<config newestFirst="true">
  <set name="shop"/>
  <url>{shop}/wp-json/wc/store/v1/products?orderby=date&amp;order=desc&amp;per_page=100&amp;page={page}</url>
  <record json="@">
    <field name="id" json="id"/>
    <field name="title" json="name" html="true"/>
    <field name="link" json="permalink"/>
    <field name="cover" json="images[0].src"><fallback json="entries(images)[0].value.src"/></field>
    <field name="description" json="short_description" html="true"/>
    <field name="price" json="prices.price" minorUnits="prices.currency_minor_unit"/>
    <field name="currency" json="prices.currency_code"/>
    <field name="isbn" json="sku" regex="97[89](?:-?\d){10}">
      <fallback json="[short_description, description]" html="true" regex="\b97[89](?:-?\d){10}\b"/>
    </field>
  </record>
  <search>
    <url>{shop}/wp-json/wc/store/v1/products?per_page=20&amp;search={query}</url>
  </search>
</config>
