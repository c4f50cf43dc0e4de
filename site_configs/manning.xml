<?xml version="1.0" encoding="utf-8"?>
<!-- Written from three undated open-source clients that agree. Not checked live.
     Set meapFilter to "" to follow early-access books too. -->
<config publisher="Manning" language="en" currency="USD" newestFirst="true" enabled="false">
  <set name="filters">"sort": "newest", "productType": ["book"], "selectedCategoryIds": [1], "meapFilter": "published",
    "includePrices": true, "accessType": [], "level": [], "programmingLanguages": []</set>
  <url>https://www.manning.com/search/getCatalogData</url>
  <json>{"page": {page}, "keywords": [], {filters}}</json>
  <more json="pagination.hasNextPage"/>
  <endPage>20</endPage>
  <record json="products">
    <field name="id" json="id"/>
    <field name="title" json="title"/>
    <field name="subtitle" json="subtitle"/>
    <field name="author" json="authorshipDisplay" html="true"/>
    <field name="published" json="date"/>
    <field name="price" json="price"/>
    <field name="link" json="link"/>
    <field name="cover" json="imageUrl" template="https://images.manning.com/320/400/resize/{value}"/>
  </record>
  <detail>
    <field name="isbn" css=".product-meta li" regex="^ISBN\W*([\dX-]+)"/>
  </detail>
  <search>
    <url>https://www.manning.com/search/getCatalogData</url>
    <json>{"page": 1, "keywords": ["{query}"], {filters}}</json>
  </search>
</config>
