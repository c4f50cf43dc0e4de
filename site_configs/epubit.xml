<?xml version="1.0" encoding="utf-8"?>
<!-- Written from about ten open-source scrapers, dated 2021 to 2023. Not checked live.
     They show no ISBN, date or cover. The order is unknown, so the whole list is walked, weekly. -->
<config name="异步社区" publisher="人民邮电出版社" language="zh" currency="CNY" enabled="false">
  <url>https://www.epubit.com/pubcloud/content/front/portal/getUbookList?page={page}&amp;row=20</url>
  <header name="Origin-Domain">www.epubit.com</header>
  <record json="data.records">
    <field name="id" json="code"/>
    <field name="title" json="name"/>
    <field name="author" json="authors"/>
    <field name="price" json="price"/>
    <field name="subject" json="tagNames"/>
    <field name="link" template="/bookDetails?id={id}"/>
  </record>
  <schedule every="1w"/>
</config>
