"""config.xml as aiohttp and lxml alone, with no manners, limits or checks: what these two libraries cost."""

import asyncio
import json
import sys
from urllib.parse import urljoin

import aiohttp
from lxml import etree

_CARDS = etree.XPath("//article[@class='product_pod']")
_ON_CARD = {"title": "h3/a/@title", "link": "h3/a/@href", "price": ".//*[@class='price_color']", "cover": ".//img/@src"}
_ON_PAGE = {
    "id": "//th[.='UPC']/following-sibling::td",
    "subject": "//ul[@class='breadcrumb']/li[3]/a",
    "availability": "//th[.='Availability']/following-sibling::td",
    "description": "//div[@id='product_description']/following-sibling::p",
}
_COMPILED = {name: etree.XPath(f"string({path})") for name, path in (_ON_CARD | _ON_PAGE).items()}


async def _fetch(session, url):
    async with session.get(url) as reply:
        return etree.HTML(await reply.read() if reply.ok else b"<html/>")


async def _book(session, url, card):
    book = {name: _COMPILED[name](card) for name in _ON_CARD}
    book |= {name: urljoin(url, book[name]) for name in ("link", "cover")}
    page = await _fetch(session, book["link"])
    sys.stdout.write(json.dumps(book | {name: _COMPILED[name](page) for name in _ON_PAGE}) + "\n")


async def _list(session, url):
    await asyncio.gather(*(_book(session, url, card) for card in _CARDS(await _fetch(session, url))))


async def _main(site):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=16)) as session:
        await asyncio.gather(*(_list(session, f"{site}/catalogue/page-{page}.html") for page in range(1, 51)))


if __name__ == "__main__":
    asyncio.run(_main(sys.argv[1]))
