<?xml version="1.0" encoding="utf-8"?>
<!-- A Shopify shop. Set `shop` to its address, or to that of one collection (…/collections/books).
     Written from several open-source clients of products.json; Shopify does not document it. Not checked live.
     The list has no author or currency, and its date is the shop's, not the book's. -->
<config>
  <set name="shop"/>
  <url>{shop}/products.json?limit=250&amp;page={page}</url>
  <endPage>100</endPage>
  <record json="products">
    <field name="title" json="title"/>
    <field name="link" json="handle" template="/products/{value}"/>
    <field name="cover" json="images[0].src"/>
    <field name="description" json="body_html" html="true"/>
    <group name="formats" json="variants">
      <field name="format" json="title" regex="^(?!Default Title$).+"/>
      <field name="price" json="price"/>
      <field name="isbn" json="sku" regex="97[89](?:-?\d){10}"/>
    </group>
  </record>
</config>
