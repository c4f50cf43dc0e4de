<?xml version="1.0" encoding="utf-8"?>
<!-- Written from ten or more open-source scrapers, dated 2019 to 2021. Not checked live.
     The site has been rebuilt since, and this API may be gone. Where it answers, it gives more than ptpress.xml. -->
<config name="人民邮电出版社（旧版接口）" publisher="人民邮电出版社" language="zh" currency="CNY" newestFirst="true" enabled="false">
  <url>https://www.ptpress.com.cn/bookinfo/getBookListForEBTag</url>
  <param name="page">{page}</param>
  <param name="rows">18</param>
  <param name="orderStr">publish</param>
  <endPage>40</endPage>
  <record json="data.data">
    <field name="id" json="bookId"/>
    <field name="title" json="bookName"/>
    <field name="author" json="author"/>
    <field name="isbn" json="isbn"/>
    <field name="published" json="publishDate"/>
    <field name="price" json="discountPrice || price"/>
    <field name="list_price" json="price"/>
    <field name="cover" json="picPath"/>
    <field name="link" template="/publishing/book/{id}"/>
  </record>
  <search>
    <url>https://www.ptpress.com.cn/bookinfo/getBookListForEBTag</url>
    <param name="page">1</param>
    <param name="rows">18</param>
    <param name="orderStr">publish</param>
    <param name="searchStr">{query}</param>
  </search>
</config>
