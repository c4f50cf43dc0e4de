<?xml version="1.0" encoding="utf-8"?>
<!-- Written from several undated open-source clients. Not checked live.
     The API may refuse anonymous clients, and its filter has let other imprints through.
     The number in a book's address is not always its ISBN, so none is read. -->
<config publisher="O'Reilly Media" newestFirst="true" enabled="false">
  <set name="books">https://www.oreilly.com/search/api/search/?type=book&amp;publishers=O%27Reilly%20Media%2C%20Inc.</set>
  <url>{books}&amp;q=*&amp;order_by=created_at&amp;rows=100&amp;page={page}</url>
  <endPage>10</endPage>
  <record json="data.products">
    <field name="title" json="title"/>
    <field name="author" json="authors"/>
    <field name="published" json="custom_attributes.publication_date"/>
    <field name="link" json="url"/>
    <field name="cover" json="cover_image"/>
  </record>
  <search>
    <url>{books}&amp;q={query}&amp;rows=20</url>
  </search>
</config>
