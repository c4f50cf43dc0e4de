<?xml version="1.0" encoding="utf-8"?>
<!-- Written from three undated open-source scrapers. Not checked live. -->
<config name="博文视点" publisher="电子工业出版社" language="zh" currency="CNY" newestFirst="true" enabled="false">
  <url>https://www.broadview.com.cn/book?tab=book&amp;sort=new&amp;page={page}</url>
  <beginPage>0</beginPage>
  <endPage>19</endPage>
  <record css=".block-item">
    <field name="title" css=".book-img img::attr(alt)"/>
    <field name="link" css=".book-img a"/>
    <field name="cover" css=".book-img img"/>
  </record>
  <detail>
    <field name="title" css="h2.book-name"/>
    <field name="author" css="p.book-author"/>
    <field name="description" css="div#abstract"/>
    <field name="cover" css="div.book-detail-img img"/>
    <field name="isbn" label="书号"/>
    <field name="published" label="出版日期"/>
    <field name="pages" label="页数"/>
    <field name="availability" label="出版状态"/>
  </detail>
</config>
