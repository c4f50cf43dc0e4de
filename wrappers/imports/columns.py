"""What a column's heading means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from wrappers.schema.currencies import parse_currency
from wrappers.schema.fields import FIELDS
from wrappers.schema.text import clean, fold

# Folded, and without spaces or punctuation.
_HEADINGS = {
    "id": "sku productid productcode bookid recordid 商品编号 商品编码",
    "source": "来源 数据来源",
    "title": "booktitle titles bookname productname 书名 题名 正题名 标题 图书名称 书籍名称 商品名称 正书名",
    "subtitle": "副标题 副书名 副题名",
    "author": "authors authorname by creator 作者 著者 责任者 作译者 编著者 著译者 作者姓名",
    "contributors": "contributor",
    "translator": "translators translatedby 译者",
    "editor": "editors editedby 编者 主编",
    "illustrator": "illustrators illustratedby 绘者",
    "publisher": "publishers publishername imprint 出版社 出版者 出版单位 出版商 出版社名称",
    "published": "date pubdate publicationdate publishdate publisheddate datepublished publication releasedate "
    "onsaledate year publicationyear yearpublished pubyear 出版日期 出版时间 出版年月 出版年 出版年份",
    "isbn": "isbn13 isbn10 isbns isbnnumber ean ean13 书号 isbn号 标准书号 国际标准书号 条码 条形码",
    "price": "saleprice ourprice netprice 价格 售价 单价 现价 折扣价",
    "list_price": "rrp retailprice coverprice msrp 定价 原价",
    "currency": "币种 货币",
    "pages": "pagecount numberofpages noofpages extent 页数 页码",
    "format": "binding productform 装帧 装订 装帧形式",
    "edition": "版次 版本",
    "series": "seriestitle 丛书 丛书名 系列",
    "subject": "subjects category categories genre 分类 主题 主题词 类别 学科",
    "language": "lang 语言 语种",
    "description": "summary blurb synopsis abstract 简介 内容简介 内容提要 摘要",
    "availability": "库存状态 供货状态",
    "cover": "coverurl coverimage image imageurl 封面",
    "link": "url website productpage 链接 网址",
}
_FIELD_OF = {field.replace("_", ""): field for field in FIELDS} | {
    heading: field for field, headings in _HEADINGS.items() for heading in (field.replace("_", ""), *headings.split())
}
_REMARK = re.compile(r"[(\[【](.*?)[)\]】]")


@dataclass(frozen=True, slots=True)
class Column:
    field: str  # one of the schema's, or else the heading as written
    known: bool
    currency: str | None = None  # as in "Price (GBP)"


@lru_cache(maxsize=1024)
def column_of(heading: str) -> Column:
    folded = fold(heading[:200])
    name = re.sub(r"[\W_]", "", _REMARK.sub("", folded))
    field, unit = _FIELD_OF.get(name), next(iter(_REMARK.findall(folded)), "")
    if field is None and (priced := re.fullmatch(r"(.+?)[\s_/-]+(\S+)", folded.strip())):
        if _FIELD_OF.get(re.sub(r"[\W_]", "", priced[1])) in ("price", "list_price") and parse_currency(priced[2]):
            return column_of(f"{priced[1]} ({priced[2]})")
        # A heading in two languages, as in "书名 Title".
        halves = {_FIELD_OF.get(half) for half in priced.groups()}
        field = halves.pop() if len(halves) == 1 else None
    if field is None:
        return Column(clean(heading), known=False)
    return Column(field, True, parse_currency(unit) if unit and field in ("price", "list_price") else None)


def header_score(cells: Sequence[str], needs: Sequence[str]) -> int:
    """How many fields a row names; 0 unless one of them is among `needs`."""
    fields = {column.field for column in map(column_of, cells) if column.known}
    return len(fields) if fields.intersection(needs) else 0
