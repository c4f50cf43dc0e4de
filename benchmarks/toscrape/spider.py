"""config.xml as a Scrapy spider: the same selectors, with no logging, pipeline or console to slow it."""

from typing import ClassVar

import scrapy


class Books(scrapy.Spider):
    name = "books"
    handle_httpstatus_list = (404,)  # such a book keeps the list's fields, as it does in Frontlist
    custom_settings: ClassVar = {
        "CONCURRENT_REQUESTS": 16,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
        "DOWNLOAD_DELAY": 0,
        "ROBOTSTXT_OBEY": True,
        "TELNETCONSOLE_ENABLED": False,
    }

    async def start(self):
        for page in range(1, 51):
            yield scrapy.Request(f"{self.site}/catalogue/page-{page}.html")

    def parse(self, response):
        for card in response.css("article.product_pod"):
            book = {
                "title": card.xpath("h3/a/@title").get(),
                "link": response.urljoin(card.xpath("h3/a/@href").get()),
                "price": card.css(".price_color::text").get(),
                "cover": response.urljoin(card.xpath(".//img/@src").get()),
            }
            yield scrapy.Request(book["link"], self.parse_book, cb_kwargs={"book": book})

    def parse_book(self, response, book):
        if response.status == 200:
            book |= {
                "id": response.xpath("//th[.='UPC']/following-sibling::td/text()").get(),
                "subject": response.xpath("//ul[@class='breadcrumb']/li[3]/a/text()").get(),
                "availability": response.xpath("//th[.='Availability']/following-sibling::td/text()").get(),
                "description": response.xpath("//div[@id='product_description']/following-sibling::p/text()").get(),
            }
        yield book
