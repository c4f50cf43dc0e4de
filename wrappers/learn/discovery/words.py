"""What sites call the parts of a book: in labels that readers see, and in the names that programmers give."""

import re
from functools import lru_cache

from wrappers.extract.book_page.words import MEANINGS, label_key


def _by_word(words: dict[str, str]) -> dict[str, str]:
    return {word: field for field, listed in words.items() for word in listed.split()}


# To the labels of book pages, lists add those that head a column. Unwanted ones still end the value before them.
LABELS = _by_word(
    {
        "title": "book name 名称 题名 标题 圖書名稱 책제목 서명 название",
        "author": "author/editor 작가",
        "editor": "editor",
        "publisher": "브랜드",
        "published": "datepublished pubdate",
        "price": "特价 优惠价 会员价 税込価格 가격",
        "list_price": "原價 市场价",
        "other": "asin rating stock 印次 开本 字数 库存 评分 判型 판형 责任编辑 责编",
    }
) | {label: field for label, (field, _) in MEANINGS.items() if label not in ("by", "von", "par", "story", "sku", "upc")}

# Words in class names and JSON keys. Of several that one name holds, the field that stands first here wins.
_NAMED = {
    "other": "rating ratings rate star stars review reviews comment comments badge ribbon flag sticker rank stock "
    "availability btn button cart basket wishlist shipping saving savings save percent point points count role sr",
    "isbn": "isbn ean gtin",
    "translator": "translator translators",
    "illustrator": "illustrator illustrators",
    "author": "author authors authorship writer writers byline by contributor contributors contribution "
    "contributions creator creators autor autoren auteur auteurs autore autori autores auth zuozhe",
    "price": "price prices cost amount preis prix precio prezzo cena jiage",
    "publisher": "publisher publishers imprint press verlag editeur editorial editore editora uitgever wydawnictwo "
    "chubanshe",
    "published": "date pubdate published publication release released issued year pubtime onsale",
    "series": "series",
    "subject": "category categories genre genres subject subjects topic topics tag tags discipline",
    "format": "format binding",
    "pages": "pages extent",
    "subtitle": "subtitle sub subhead subheading tagline strapline",
    "description": "description desc summary abstract synopsis blurb intro excerpt",
    "title": "title titles tit ttl name heading headline titel titre titulo titolo tytul",
}
_FIELD_OF_WORD = _by_word(_NAMED)
_RANK = {field: rank for rank, field in enumerate(_NAMED)}
# These also count at the end of a word, as in `bookauthor`.
_ENDING = re.compile(r"(isbn|author|writer|price|publisher|subtitle|title|name|(?<!up)(?<!vali)date)s?$")

BOOK_WORD = re.compile(
    r"(?<![a-z])(?:e-?|text|audio|new)?(?:books?(?:shop|store|list|shelf|info|detail)?|titles|novels?|monographs?"
    r"|isbn|paperbacks?|hardbacks?|hardcovers?|manga|publish(?:er|ers|ing)|b[uü]ch(?:er)?|verlag|livres?|libr[oi]s?"
    r"|librer[ií]a|librairie|buchhandlung|éditions|ediciones|edizioni|uitgeverij|böcker|förlag|knihy?"
    r"|livros?|boek(?:en)?|ksi[aą][zż]\w+|wydawnictwo)(?![a-z])"
    r"|книг|издательств|[图圖新好丛叢购購读讀][书書]|[书書][籍店目名城房局单單库]|出版|教材|新刊|既刊|近刊|文庫|単行本|도서|출판|신간|서점|책(?!임)"
)
NEWS_WORD = re.compile(
    r"(?<![a-z])(?:news|blogs?|articles?|events?|jobs?|careers?|press releases?|notices?|forums?|podcasts?)(?![a-z])"
    r"|新闻|新聞|资讯|动态|公告|通知|招聘|ニュース|お知らせ|イベント|뉴스|공지|소식|이벤트"
)


def label_field(text: str) -> str | None:
    """The field that this text is a label for."""
    if len(text) > 30:
        return None
    return LABELS.get(re.sub(r"\((?:元|円|税込|税別|원|[$£€¥])\)", "", label_key(text)).strip(":[]【】"))


def name_words(name: str) -> list[str]:
    """`bookTitle`, `book_title` and `book-title` are the same two words."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


@lru_cache(maxsize=4096)
def named_field(name: str) -> str | None:
    """The field that a class name or a key speaks of."""
    words = [found[1] if (found := _ENDING.search(word)) else word for word in name_words(name)]
    return min(filter(None, map(_FIELD_OF_WORD.get, words)), key=_RANK.__getitem__, default=None)
