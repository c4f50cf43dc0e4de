"""The invented presses, and their books as of a given day.

A press's titles are the rows of data/ID.tsv. A row's position gives its ISBN and link, so add rows at the end.
`formats` holds initials (hardback, paperback, e-book); `day` pins publication to so many days from today.
"""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from importlib.resources import files
from random import Random

from frontlist.demo.book import DemoBook, invented_isbn

EARLIEST_DAY, LATEST_DAY = -300, 120
SHARE_WITH_COVERS = 0.92
FORMATS = {"H": "hardback", "P": "paperback", "E": "e-book"}
PRICE_FACTORS = {"hardback": 1.6, "paperback": 1.0, "e-book": 0.7}
SHORT_SUBJECTS = {"Children's", "Poetry", "童书", "童書", "诗歌", "詩歌"}
INVENTED_NOTICES = {
    "en": " (An invented book, made for the Frontlist demo.)",
    "zh-Hans": "（本书纯属虚构，仅供演示。）",
    "zh-Hant": "（本書純屬虛構，僅供示範。）",
}


@dataclass(frozen=True)
class Press:
    id: str
    name: str
    registrant: int
    language: str
    currency: str
    paperback_prices: range

    def books(self, today: date, seed: int = 0) -> list[DemoBook]:
        lines = (files("frontlist.demo") / "data" / f"{self.id}.tsv").read_text(encoding="utf-8").splitlines()
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        return [book for number, row in enumerate(rows, 1) for book in self._formats_of(row, number, today, seed)]

    def _formats_of(self, row: dict[str, str], number: int, today: date, seed: int) -> Iterator[DemoBook]:
        chance = Random(f"{seed}/{self.id}/{number}")
        title, _, subtitle = row["title"].replace("：", ": ").partition(": ")
        day = int(row["day"] or chance.triangular(EARLIEST_DAY, LATEST_DAY, -90))
        pages = 8 * (chance.randint(4, 12) if row["subject"] in SHORT_SUBJECTS else chance.randint(24, 60))
        paperback_price = chance.choice(self.paperback_prices)
        has_cover = bool(row["day"]) or chance.random() < SHARE_WITH_COVERS
        for initial in row["formats"] or "P":
            yield DemoBook(
                isbn=invented_isbn(self.registrant, number * 10 + list(FORMATS).index(initial)),
                slug="-".join([str(number), *re.findall("[a-z0-9]+", title.lower().replace("'", ""))]),
                title=title,
                subtitle=subtitle,
                authors=tuple(name.strip() for name in row["authors"].split(";")),
                translator=row["translator"],
                publisher=self.name,
                published=today + timedelta(days=day),
                price=self._shelf_price(paperback_price * PRICE_FACTORS[FORMATS[initial]]),
                currency=self.currency,
                subject=row["subject"],
                series=row["series"],
                description=row["blurb"] + INVENTED_NOTICES[self.language],
                language=self.language,
                format=FORMATS[initial],
                pages=pages,
                has_cover=has_cover,
            )

    def _shelf_price(self, amount: float) -> Decimal:
        return round(amount) - Decimal("0.01" if self.language == "en" else "0.00")


MARSH_LANTERN = Press("marsh-lantern", "Marsh & Lantern", 101, "en", "GBP", range(10, 17))
DANGLING_POINTER = Press("dangling-pointer", "Dangling Pointer Press", 202, "en", "USD", range(25, 55, 5))
SNAIL_THIMBLE = Press("snail-thimble", "Snail & Thimble", 303, "en", "GBP", range(8, 16))
QINGTONG = Press("qingtong", "青桐科技出版社", 404, "zh-Hans", "CNY", range(39, 109, 10))
ZHIYUAN = Press("zhiyuan", "纸鸢书局", 505, "zh-Hans", "CNY", range(36, 68, 4))
YUXIANG = Press("yuxiang", "雨巷慢讀文化", 606, "zh-Hant", "TWD", range(300, 480, 20))
KITTIWAKE = Press("kittiwake", "Kittiwake University Press", 707, "en", "GBP", range(18, 34, 2))
PAPER_COMET = Press("paper-comet", "Paper Comet", 808, "en", "USD", range(14, 21))
HERON_GATE = Press("heron-gate", "Heron Gate Books", 909, "en", "GBP", range(11, 21))
