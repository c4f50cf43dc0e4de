<?xml version="1.0" encoding="utf-8"?>
<!-- Written from undated open-source scrapers. Not checked live.
     The search is from a newer generation of the site than the list, so the list's address may be gone. -->
<config publisher="清华大学出版社" language="zh" currency="CNY" enabled="false">
  <url>https://www.tup.tsinghua.edu.cn/booksCenter/new_book.ashx?pageIndex={page}&amp;pageSize=15&amp;id=0&amp;jcls=0</url>
  <beginPage>0</beginPage>
  <endPage>39</endPage>
  <record css="dl[class*=product]">
    <field name="title" xpath="(.//span)[1]/@title"/>
    <field name="author" xpath="(.//p)[1]"/>
    <field name="link" xpath="(.//a)[1]"/>
    <field name="cover" xpath="(.//img)[1]"/>
  </record>
  <search>
    <token url="https://www.tup.tsinghua.edu.cn/booksCenter/booklist" css="input[name=__RequestVerificationToken]::attr(value)"/>
    <url>https://www.tup.tsinghua.edu.cn/booksCenter/booklist?handler=SearchData</url>
    <header name="RequestVerificationToken">{token}</header>
    <param name="keyword">{query}</param>
    <param name="pageIndex">0</param>
    <param name="pageSize">15</param>
    <within json="tbody"/>
    <record css="a.item">
      <field name="title" css=".title::attr(title)"/>
      <field name="author" css=".vicetitle::attr(title)"/>
      <field name="isbn" css=".tip" regex="97[89](?:-?\d){10}"/>
      <field name="link" xpath="@href"/>
      <field name="cover" css="img"/>
    </record>
  </search>
</config>
