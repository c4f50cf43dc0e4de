<config extends="woocommerce" publisher="Example Press">
  <set name="shop">https://press.example</set>
</config>
