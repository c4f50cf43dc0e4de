<?xml version="1.0" encoding="utf-8"?>
<!-- Written from Crossref's API documentation; the member number is from open-source clients. Not checked live. -->
<config extends="crossref" publisher="Oxford University Press" enabled="false">
  <set name="member">286</set>
</config>
