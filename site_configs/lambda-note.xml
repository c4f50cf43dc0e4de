<?xml version="1.0" encoding="utf-8"?>
<!-- Written from open-source Shopify clients, and public links to this shop. Not checked live. -->
<config extends="shopify" publisher="ラムダノート" language="ja" currency="JPY" enabled="false">
  <set name="shop">https://www.lambdanote.com</set>
</config>
