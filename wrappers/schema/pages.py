"""Page counts, from a bare number or a library's description of extent."""

import re

from wrappers.schema.text import narrow

_LONGEST_EXTENT = 200
_NUMBER = r"(?<![\d.])([1-9]\d?[,.]\d{3}|\d{1,5})(?!\d)"
_UNIT = r"(?:pages?|pp|pgs?|p|seiten|s|páginas|págs?|pagine|stron[ay]?|str|leaves|стр|с)\b|[页頁面쪽]|ページ|페이지"
_BARE = re.compile(rf"{_NUMBER}(?:\.0+)?")
_WITH_UNIT = re.compile(rf"{_NUMBER}\]?(?:, ?\[\d{{1,3}}\])? ?(?:{_UNIT})")
_LABELLED = re.compile(rf"(?:pages|pp|page count|length|页数|頁數|页码|ページ数|쪽수)[ :.]{{0,3}}{_NUMBER}")


def parse_pages(text: str) -> int | None:
    """Of several numbered sequences, the longest: the others are front and back matter."""
    text = narrow(text[:_LONGEST_EXTENT]).lower().strip()
    bare = _BARE.fullmatch(text)
    numbers = [bare[1]] if bare else _WITH_UNIT.findall(text) or _LABELLED.findall(text)
    return max((int(number.replace(",", "").replace(".", "")) for number in numbers), default=0) or None
