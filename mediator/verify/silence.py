"""Why a page gave no records: a site that is down, blocking or empty often says so with status 200."""

import re
from typing import Literal

from wrappers.extract.page import Page
from wrappers.extract.text import visible_text

Reason = Literal["down", "blocked", "empty", "changed"]

_BLOCKED = re.compile(
    r"captcha|just a moment|checking your browser|are you (?:a )?(?:human|robot)|verify (?:that )?you are|not a robot"
    r"|access denied|unusual traffic|too many requests|rate limit|request (?:was |has been )?blocked|forbidden"
    r"|验证码|驗證碼|安全验证|人机验证"
    r"|访问(?:过于频繁|受限|被拒)|禁止访问|拒绝访问|アクセスが拒否|접근이 (?:차단|거부)",
    re.IGNORECASE,
)
_DOWN = re.compile(
    r"maintenance|temporarily (?:unavailable|down|offline)|service (?:is )?unavailable|(?:be|are) (?:right )?back"
    r"|server error|database (?:error|connection)|bad gateway|gateway time-?out|something went wrong|try again later"
    r"|维护|維護|系统(?:繁忙|升级)|服务器错误|暂时无法|稍后再试|メンテナンス|점검",
    re.IGNORECASE,
)
_EMPTY = re.compile(
    r"\b(?:no|0) (?:new |forthcoming |upcoming |matching )?"
    r"(?:books|titles|results|products|items|publications|releases)\b|nothing (?:was )?found"
    r"|暂无(?:新书|图书|数据|商品|记录|内容)|暫無(?:新書|資料|商品)|没有找到|查無"
    r"|該当する.{0,8}ありません|(?:도서|상품|결과)[가이] 없습니다",
    re.IGNORECASE,
)
_EMPTY_BASKET = re.compile(r"\b(?:no|0) (?:items|products)\b(?! (?:were )?(?:found|match))", re.IGNORECASE)
_NOTICE_CHARACTERS = 1500  # on a longer page, such words are more likely a blurb's or a footer's


def why_no_records(page: Page, known_books_shown: int) -> Reason:
    is_markup = not page.is_json
    text = visible_text(page.tree) if is_markup else page.text
    headings = " ".join("".join(element.itertext()) for element in page.tree.iter("title", "h1")) if is_markup else ""
    is_notice = len(text) < _NOTICE_CHARACTERS and not known_books_shown
    said = f"{headings} {text}" if is_notice else headings
    if _BLOCKED.search(said):
        return "blocked"
    if _DOWN.search(said) or not page.text.strip():
        return "down"
    return "empty" if not known_books_shown and _EMPTY.search(_EMPTY_BASKET.sub("", text)) else "changed"
