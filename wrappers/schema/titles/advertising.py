"""What shops add to a title in order to sell it."""

import re

from wrappers.schema.titles.marks import HAN

_GENUINE = r"(?<![修改订訂校更增补補])正版(?![权權])"
_PRAISE = re.compile(
    r"推[荐薦](?!系[统統]|算法|引擎|信)|[畅暢][销銷]|[获獲得大金学學书書][奖獎]|[奖獎](?:得主|作品)|[赠贈]|包[邮郵]"
    rf"|{_GENUINE}|[现現][货貨]|[预預]售|[团團][购購]|出版社$"
    r"|[专專]享|力作|新作|新[书書]|代表作|成名作|[杰傑]作|之作|好[书書]|必[读讀]|[热熱][评評]|[销銷]量|[万萬][册冊]|[随隨][机機]"
    r"|入[选選]|重磅|[签簽]名|作序|盛[赞讚]|[课課]外[阅閱书書读讀]|原著(?!第)"
    r"|\b(?:bestsell(?:er|ing)|best[- ]sell(?:er|ing)|book club(?! edition)|brand new|free shipping|pre-?order"
    r"|winner of|(?:short|long)listed|gripping|unputdownable|now a major)\b",
    re.IGNORECASE,
)
_SENTENCE = re.compile(rf"[{HAN}》”][，,。！!；;？]")
_LONG_NOTE = 12
_BREAK = re.compile(
    rf"(?<=[{HAN})）】]) +(?=[{HAN}\d])|[—―]{{1,2}}|(?<=[)）】])(?=[{HAN}])|: (?=(?:An?|The) )"
    rf"|(?<=[{HAN}]{{2}})(?={_GENUINE})|[:：](?=[{HAN}]{{0,12}}(?:[课課]外[阅閱书書读讀]|推[荐薦][阅閱书書]))"
)
_SELLERS_NOTE = re.compile(
    rf"^(?:(?:{_GENUINE}|包[邮郵]|[现現][货貨]|[预預]售|全新){{1,4}} +)+(?=\S)"
    rf"|(?<=[{HAN}]{{2}})原著版(?=[(（ ]|$)"
    r"| ?\*{2,}[^*]{1,40}\*{2,}|, (?:hc|pb)(?:, \d{4})?$|,? by [A-Z][\w'’-]+(?=, \d)"
    r"|\s+-+\s?(?i:brand new|free shipping).*"
)


def is_advertising(note: str) -> bool:
    """For the text of one pair of brackets."""
    return bool(_PRAISE.search(note) or (len(note) >= _LONG_NOTE and _SENTENCE.search(note)))


def without_sales_talk(title: str) -> str:
    """Cuts the title where praise begins, though never inside its first phrase."""
    title = _SELLERS_NOTE.sub("", title)
    if not _PRAISE.search(title):
        return title
    breaks = [match for match in _BREAK.finditer(title) if match.start() and _is_outside_brackets(title, match.start())]
    ends = [*(match.start() for match in breaks[1:]), len(title)]
    for match, end in zip(breaks, ends, strict=False):
        if _PRAISE.search(title, match.end(), end):
            return title[: match.start()]
    return title


def _is_outside_brackets(text: str, position: int) -> bool:
    before = text[:position]
    return sum(map(before.count, "(（【")) <= sum(map(before.count, ")）】"))
