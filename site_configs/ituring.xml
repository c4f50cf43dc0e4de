<?xml version="1.0" encoding="utf-8"?>
<!-- Written from open-source clients of the site's API, one dated 2024. Not checked live.
     They show no ISBN or date; the author and price were seen only in search replies. -->
<config name="图灵社区" publisher="人民邮电出版社" language="zh" currency="CNY" newestFirst="true" enabled="false">
  <url>https://api.ituring.com.cn/api/Book?sort=new&amp;page={page}&amp;tab=book</url>
  <endPage>30</endPage>
  <!-- The search answers with a bare array. -->
  <record json="not_null(bookItems, @)">
    <field name="id" json="id"/>
    <field name="title" json="name"/>
    <field name="author" json="authorNameString"/>
    <field name="price" json="bookEditionPrices[0].name"/>
    <field name="description" json="abstract"/>
    <field name="link" template="https://www.ituring.com.cn/book/{id}"/>
    <field name="cover" json="coverKey" template="https://file.ituring.com.cn/LargeCover/{value}"/>
  </record>
  <search>
    <url>https://api.ituring.com.cn/api/Search/Books?q={query}&amp;page=1</url>
  </search>
</config>
