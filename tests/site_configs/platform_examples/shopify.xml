<config extends="shopify" publisher="Example Press" currency="GBP">
  <set name="shop">https://press.example/collections/books/</set>
</config>
