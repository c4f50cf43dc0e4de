"""Currency signs and names, as ISO 4217 codes."""

import re
from functools import lru_cache

from wrappers.schema.text import clean, narrow

_NAMES = {
    "USD": "US$ U$S $US 美元 美金 DOLLARS",
    "CNY": "RMB CN¥ 人民币 人民幣 YUAN",
    "TWD": "NT$ NTD NT 新台币 新台幣 新臺幣 台币 台幣 臺幣",
    "HKD": "HK$ HK 港币 港幣 港元",
    "JPY": "JP¥ 円 日元 日圓 YEN",
    "KRW": "₩ 원 韩元",
    "EUR": "€ EURO EUROS 欧元 歐元",
    "GBP": "£ 英镑 英鎊",
    "CAD": "C$ CA$ CAN$ CDN$",
    "AUD": "A$ AU$",
    "NZD": "NZ$",
    "SGD": "S$ SG$",
    "MXN": "MX$",
    "BRL": "R$",
    "INR": "₹ RS",
    "RUB": "₽ РУБ",
    "UAH": "₴ ГРН",
    "PLN": "ZŁ",
    "CZK": "KČ",
    "HUF": "FT",
    "TRY": "₺ TL",
    "ILS": "₪",
    "THB": "฿ บาท",
    "VND": "₫ Đ",
    "IDR": "RP",
    "MYR": "RM",
}
_OTHER_CODES = "AED ARS BGN BHD CHF CLP COP DKK EGP ISK JOD KES KWD MOP NGN NOK OMR PKR RON SAR SEK TND ZAR"
_CODES = {name: code for code, names in _NAMES.items() for name in names.split()}
_CODES |= {code: code for code in [*_NAMES, *_OTHER_CODES.split()]} | {"₱": "PHP"}

# Signs that several currencies share: the usual meaning, then those that a site's currency can select.
_SHARED_SIGNS: dict[str, tuple[str | None, ...]] = {
    "$": ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "TWD", "MXN", "ARS", "CLP", "COP", "BRL", "MOP"),
    "¥": ("CNY", "JPY"),
    "元": ("CNY", "TWD", "HKD", "MOP"),
    "圆": ("CNY", "TWD", "HKD", "MOP"),
    "圓": ("CNY", "TWD", "HKD", "MOP"),
    "KR": (None, "SEK", "NOK", "DKK", "ISK"),
}


def _as_whole_word(sign: str) -> str:
    before = "(?<![A-Z])" if sign[0].isupper() else ""
    after = "(?![A-Z])" if sign[-1].isupper() else ""
    return before + re.escape(sign) + after


# Matches in upper-cased text.
SIGN = re.compile("|".join(map(_as_whole_word, sorted([*_CODES, *_SHARED_SIGNS], key=len, reverse=True))))


def currency_of(signs: list[str], site_currency: str | None) -> str | None:
    """What the signs around an amount mean on this site. `NT` outranks `元`."""
    for sign in signs:
        if sign in _CODES:
            return _CODES[sign]
    if not signs:
        return site_currency
    meanings = _SHARED_SIGNS[signs[0]]
    return site_currency if site_currency in meanings else meanings[0]


@lru_cache(maxsize=256)
def parse_currency(text: str, site_currency: str | None = None) -> str | None:
    """A code, sign or name that stands alone."""
    text = narrow(clean(text)).upper()
    if text in _CODES or text in _SHARED_SIGNS:
        return currency_of([text], site_currency)
    return text if re.fullmatch("[A-Z]{3}", text) else None
