<?xml version="1.0" encoding="utf-8"?>
<!-- Written from Crossref's API documentation; the member number is from a Crossref record. Not checked live. -->
<config extends="crossref" publisher="Cambridge University Press" enabled="false">
  <set name="member">56</set>
</config>
