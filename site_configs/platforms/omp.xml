<?xml version="1.0" encoding="utf-8"?>
<!-- A press on Open Monograph Press. Set `press` to its address, up to but without /catalog.
     Written from the templates of the platform's default theme, 2026; other themes may differ. Not checked live. -->
<config>
  <set name="press"/>
  <url>{press}/catalog</url>
  <next css=".cmp_pagination a.next"/>
  <record css="div.obj_monograph_summary">
    <field name="title" css=".title a"/>
    <field name="link" css=".title a"/>
    <field name="author" css=".author"/>
    <field name="published" css=".date"/>
    <field name="cover" css="a.cover img"/>
  </record>
  <detail>
    <field name="author" css="meta[name=citation_author]"/>
    <field name="published" css="meta[name=citation_publication_date]"/>
    <group name="formats" css="meta[name=citation_isbn]"><field name="isbn" xpath="@content"/></group>
  </detail>
</config>
