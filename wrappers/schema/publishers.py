"""Publishers' names, and what shops and libraries write around them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from wrappers.schema.text import fold
from wrappers.schema.titles import parse_edition

_LONGEST_IMPRINT = 300
_EDITION_AFTER = re.compile(r"; ?([^;]*\b(?:edition|ed\.|reprint)[^;]*)$", re.IGNORECASE)
_DATE_AFTER = re.compile(r"(?:, ?\[?[c©]?| \((?:[\w ,]{0,14} )?)((?:1[5-9]|20)\d\d)[\])]?\.?$")
_PLACE_BEFORE = re.compile(r"^[^:]{2,60} : ")
_LEGAL_FORM = re.compile(
    r"\b(?:the|and|inc|incorporated|ltd|limited|llc|plc|gmbh|co|company)\b|(?:股份)?有限(?:责任)?|公司"
)


@dataclass(frozen=True, slots=True)
class Imprint:
    name: str
    key: str  # the same for spellings that differ in case, script, `&` or legal form
    edition: int | str | None = None
    published: str | None = None
    note: str = ""  # the edition in the site's words


@lru_cache(maxsize=8192)
def parse_publisher(text: str) -> Imprint:
    """Reads `Harper; 2nd edition (May 1, 2018)` and `Cham : Springer, 2017.` as well as a bare name."""
    name, note, year = text, "", None
    if len(text) <= _LONGEST_IMPRINT:
        if dated := _DATE_AFTER.search(name):
            name, year = name[: dated.start()], dated[1]
        if marked := _EDITION_AFTER.search(name):
            name, note = name[: marked.start()], marked[1]
        name = _PLACE_BEFORE.sub("", name).strip(" ,;") or text
    key = " ".join(re.findall(r"\w+", _LEGAL_FORM.sub("", fold(name).replace("'", "").replace("’", ""))))
    return Imprint(name, key or fold(name), parse_edition(note), year, note)
