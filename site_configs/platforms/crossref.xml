<?xml version="1.0" encoding="utf-8"?>
<!-- A press's books in Crossref. Set `member` to its Crossref member number.
     Written from Crossref's REST API documentation and open-source clients of 2026. Not checked live.
     Crossref has no prices or covers. It pages by offset here, as a cursor cannot be sorted by date. -->
<config newestFirst="true">
  <set name="member"/>
  <set name="books">filter=type:book,type:monograph,type:edited-book</set>
  <set name="keys">select=DOI,URL,ISBN,title,subtitle,author,editor,translator,issued,abstract</set>
  <set name="name">name || join(' ', [given, family][?@])</set>
  <url>https://api.crossref.org/members/{member}/works?{books}&amp;{keys}&amp;sort=published&amp;order=desc&amp;rows=100&amp;offset={offset}</url>
  <pageSize>100</pageSize>
  <endPage>10</endPage>
  <record json="message.items">
    <field name="title" json="title[0]" html="true"/>
    <field name="subtitle" json="subtitle[0]" html="true"/>
    <field name="link" json="URL"/>
    <field name="doi" json="DOI"/>
    <field name="published" json="join('-', issued.&quot;date-parts&quot;[0][?@].to_string(@) || `[]`)"/>
    <field name="description" json="abstract" html="true"/>
    <group name="author" json="author"><field name="name" json="{name}"/></group>
    <group name="editor" json="editor"><field name="name" json="{name}"/></group>
    <group name="translator" json="translator"><field name="name" json="{name}"/></group>
    <group name="formats" json="ISBN"><field name="isbn" json="@"/></group>
  </record>
  <search>
    <url>https://api.crossref.org/members/{member}/works?{books}&amp;{keys}&amp;rows=20&amp;query.bibliographic={query}</url>
  </search>
  <fetch delay="1" concurrency="1"/>
</config>
