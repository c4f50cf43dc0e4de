<?xml version="1.0" encoding="utf-8"?>
<!-- The newest additions to the Directory of Open Access Books, from its feed: its REST API refuses some addresses.
     Written from an open-source client's test report of 2026. Not checked live. A search also finds chapters. -->
<config name="Directory of Open Access Books" enabled="false">
  <url>https://directory.doabooks.org/feed/atom_1.0/site</url>
  <skip field="title" regex="^Untitled$"/>
  <search>
    <url>https://directory.doabooks.org/open-search/discover?query={query}&amp;rpp=20&amp;start=0</url>
  </search>
  <schedule every="6h"/>
</config>
