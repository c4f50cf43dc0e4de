<?xml version="1.0" encoding="utf-8"?>
<!-- Written from one undated open-source scraper. Not checked live. Needs the `browser` extra.
     That scraper submits the page's filter form first, so the list may be empty without it. The order is unknown. -->
<config publisher="北京大学出版社" language="zh" currency="CNY" enabled="false">
  <url>https://www.pup.cn/bookList</url>
  <browser wait="div.repeatBookInfo div.content_item" click="button.btn-next"/>
  <endPage>20</endPage>
  <record css="div.repeatBookInfo > div.content_item div.someMoreInfo">
    <field name="title" css="a > h2"/>
    <field name="link" xpath="(.//a)[1]"/>
    <field name="isbn" xpath="(.//p)[2]/span[2]"/>
    <field name="price" xpath="(.//p)[5]/span[2]"/>
  </record>
</config>
