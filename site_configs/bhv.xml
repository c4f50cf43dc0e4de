<?xml version="1.0" encoding="utf-8"?>
<!-- Written from WooCommerce's documentation, and an undated open-source client of this shop. Not checked live. -->
<config extends="woocommerce" publisher="БХВ" language="ru" enabled="false">
  <set name="shop">https://bhv.ru</set>
</config>
