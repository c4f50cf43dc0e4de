<?xml version="1.0" encoding="utf-8"?>
<!-- Written from two undated open-source scrapers that agree; the book pages' address was cited in 2026.
     Not checked live. This is the computing list, in an unknown order: no list of new books is known. -->
<config publisher="电子工业出版社" language="zh" currency="CNY" enabled="false">
  <url>https://www.phei.com.cn/module/goods/searchkey.jsp?goodtypeid=1&amp;goodtypename=计算机&amp;Page={page}</url>
  <endPage>20</endPage>
  <record css="span.book_title">
    <field name="title" xpath="a"/>
    <field name="link" xpath="a"/>
  </record>
  <!-- Each value follows a label and a colon of either width. -->
  <detail>
    <field name="title" css="div.content_book_info h1"/>
    <field name="author" css="div.content_book_info p:nth-of-type(2)" regex="[:：](.+)"/>
    <field name="published" css="div.content_book_info p:nth-of-type(3) span:nth-of-type(1)" regex="[:：](.+)"/>
    <field name="pages" css="div.content_book_info p:nth-of-type(3) span:nth-of-type(4)" regex="[:：](.+)"/>
    <field name="isbn" css="div.content_book_info p:nth-of-type(4) span:nth-of-type(3)" regex="[:：](.+)"/>
    <field name="price" css="p.book_price > span"/>
    <field name="description" css="div.book_inner_content > p"/>
  </detail>
  <search>
    <url>https://www.phei.com.cn/module/goods/searchkey.jsp?searchKey={query}</url>
  </search>
</config>
