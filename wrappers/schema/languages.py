"""Language codes and names, as ISO 639."""

import re
from functools import cache, lru_cache

from wrappers.schema.text import clean, narrow

_LONGEST_LANGUAGE = 100
# The commonest spellings are listed so that they need no locale data.
_COMMON_NAMES = {
    "en": "eng english 英文",
    "zh": "chi zho chinese 中文 汉语 漢語 简体中文 繁体中文 繁體中文 簡體中文 简体 繁體",
    "ja": "jpn jp japanese 日本語 日文",
    "ko": "kor korean 한국어 韩文",
    "de": "ger deu german deutsch 德文",
    "fr": "fre fra french français 法文",
    "es": "spa spanish español",
    "no": "nor",
    "tl": "tgl",
}
_COMMON = {name: code for code, names in _COMMON_NAMES.items() for name in [code, *names.split()]}
_NAMED_IN = ("en", "zh", "zh_Hant", "ja", "ko", "de", "fr", "es", "pt", "it", "pl", "ru", "nl")
_QUALIFIER = re.compile(r"[-_(,;/、]")


@lru_cache(maxsize=1024)
def parse_language(text: str) -> str | None:
    """Two letters where there are two. A region is dropped, and of several languages the first is kept."""
    name = _QUALIFIER.split(narrow(clean(text[:_LONGEST_LANGUAGE])).lower())[0].strip()
    if name in _COMMON or not name:
        return _COMMON.get(name)
    return _codes().get(name) or _names().get(name)


@cache
def _codes() -> dict[str, str]:
    from babel import Locale
    from babel.core import get_global

    codes = {code: code for code in map(str, Locale("en").languages) if "_" not in code and code != "root"}
    aliases = {alias: str(code).partition("_")[0] for alias, code in get_global("language_aliases").items()}
    return codes | {alias: code for alias, code in aliases.items() if code in codes and alias not in codes}


@cache
def _names() -> dict[str, str]:
    from babel import Locale

    return {
        name.lower(): _codes()[code]
        for locale in reversed(_NAMED_IN)
        for code, name in Locale.parse(locale).languages.items()
        if code in _codes()
    }
