<?xml version="1.0" encoding="utf-8"?>
<!-- Written from an open-source client's notes of 2026. Not checked live.
     The index is the whole catalogue, so the first crawl reads every book's page. -->
<config publisher="Pragmatic Bookshelf" language="en" currency="USD" enabled="false">
  <url>https://pragprog.com/search/index.json</url>
  <record json="[?record_type == 'book']">
    <field name="id" json="code"/>
    <field name="title" json="title"/>
    <field name="subtitle" json="subtitle"/>
    <field name="author" json="author"/>
    <field name="subject" json="keywords"/>
    <field name="link" json="href"/>
    <field name="cover" json="image"/>
  </record>
  <detail>
    <field name="isbn" css="meta[property='book:isbn']"/>
    <field name="published" css=".book-about-text" regex="Published:\s*([A-Z][a-z]+ \d{4})"/>
    <field name="price" css=".buybox" regex="\$[\d.]+"/>
  </detail>
</config>
