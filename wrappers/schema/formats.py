"""The four formats that sites have many words for."""

import re
from functools import lru_cache

from wrappers.schema.text import clean, narrow

_LONGEST_FORMAT = 100
_WORDS = {
    "audiobook": r"audio|audible|\bmp3|hörbuch|有声|有聲|オーディオ|오디오",
    "ebook": r"\be[- ]?book|kindle|\bnook\b|epub|\bpdf\b|\bmobi\b|digital|electronic|numérique|电子|電子|전자책",
    "hardback": r"hard[- ]?(?:back|cover|bound)|\bcloth|library binding|\bh[bc]k?\b|gebunden|relié|tapa dura|capa dura"
    r"|twarda|精装|精裝|ハードカバー|上製|(?<!반)양장",
    "paperback": r"paper[- ]?back|soft[- ]?(?:back|cover|bound)|mass market|\bpaper\b|\bpbk?\b|taschenbuch|broschiert"
    r"|kartoniert|broché|tapa blanda|capa comum|miękka"
    r"|平装|平裝|简装|简裝|簡裝|ペーパーバック|ソフトカバー|並製|文庫|반양장",
}
FORMATS = tuple(_WORDS)
_PATTERNS = {name: re.compile(words) for name, words in _WORDS.items()}
_BUNDLE = re.compile(r"[+&]|\b(?:and|with|bundle)\b")
_PRINT = re.compile(r"\bprint|\bp-?book|^book\b")


@lru_cache(maxsize=1024)
def parse_format(text: str) -> str:
    """hardback, paperback, ebook or audiobook; else the site's own word, as for a bundle of two."""
    words = narrow(text[:_LONGEST_FORMAT]).lower()
    named = [name for name, pattern in _PATTERNS.items() if pattern.search(words)]
    is_bundle = _BUNDLE.search(words) and (len(named) > 1 or _PRINT.search(words))
    return named[0] if named and not is_bundle else clean(text)
