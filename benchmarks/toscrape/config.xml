<config name="Books to Scrape" language="en" currency="GBP">
  <url>https://books.toscrape.com/catalogue/page-{page}.html</url>
  <beginPage>1</beginPage>
  <endPage>50</endPage>
  <record css="article.product_pod">
    <field name="title" xpath="h3/a/@title"/>
    <field name="link" xpath="h3/a/@href"/>
    <field name="price" css=".price_color"/>
    <field name="cover" xpath=".//img/@src"/>
  </record>
  <detail>
    <field name="id" xpath="//th[.='UPC']/following-sibling::td"/>
    <field name="subject" xpath="//ul[@class='breadcrumb']/li[3]/a"/>
    <field name="availability" xpath="//th[.='Availability']/following-sibling::td"/>
    <field name="description" xpath="//div[@id='product_description']/following-sibling::p"/>
  </detail>
  <fetch delay="0" concurrency="16"/>
</config>
