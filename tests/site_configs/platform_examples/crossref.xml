<config extends="crossref" publisher="Example Press">
  <set name="member">0</set>
</config>
