"""A site's search form, as the request that a config would make."""

import re
from collections.abc import Iterator
from urllib.parse import urlencode

from lxml import etree

from wrappers.config.types import RequestPlan
from wrappers.extract.page import Page
from wrappers.learn.discovery.addresses import same_site

_QUERY_NAME = re.compile(r"(?i)^(?:q|s|k|kw|wd|key|term|text|title|(?:book)?name)$|query|search|keyword|srch")
_SEARCH = re.compile(r"(?i)search|find|suche|搜索|搜尋|检索|查询|検索|검색")
_OTHER_PURPOSE = re.compile(r"(?i)subscri|newsletter|log-?in|sign-?(?:in|up)|contact|comment|cart|basket|mail")


def search_requests(page: Page) -> Iterator[RequestPlan]:
    for form in () if page.is_json else page.tree.iter("form"):
        inputs = [field for field in form.iter("input") if field.get("name")]
        boxes = [field for field in inputs if field.get("type", "text").lower() in ("text", "search")]
        box = next((box for box in boxes if _QUERY_NAME.search(box.get("name", "")) or _says(box, _SEARCH)), None)
        action = page.resolve(form.get("action", "")).partition("#")[0]
        is_post = form.get("method", "").lower() == "post"
        if (
            box is None
            or not same_site(action, page.url)
            or any(_says(node, _OTHER_PURPOSE) for node in (form, *boxes))
        ):
            continue
        if form.find(".//input[@type='password']") is not None or form.find(".//textarea") is not None:
            continue
        # A POST may change something, so it is sent only where the form says what it is for.
        if is_post and not (_says(form, _SEARCH) or _says(box, _SEARCH) or _SEARCH.search("".join(form.itertext()))):
            continue
        # Braces would be read as a placeholder, such as {env:…}.
        fixed = [pair for pair in _preset(form) if "{" not in "".join(pair)]
        name = box.get("name", "")
        if is_post:
            yield RequestPlan((action,), form=(*fixed, (name, "{query}")))
        else:
            query = urlencode([*fixed, (name, "")], encoding=page.encoding, errors="xmlcharrefreplace")
            yield RequestPlan((f"{action.partition('?')[0]}?{query}{{query}}",))


def _says(element: etree._Element, words: re.Pattern[str]) -> bool:
    return any(map(words.search, element.values()))


def _preset(form: etree._Element) -> Iterator[tuple[str, str]]:
    """What a browser would send besides the words, but for tokens, which go stale."""
    for field in form.iter("input", "select"):
        name = field.get("name", "")
        if not name or re.search("(?i)token|csrf|nonce|^__", name):
            continue
        if field.tag == "select":
            options = [*field.iterfind(".//option[@selected]"), *field.iter("option")]
            yield from ((name, option.get("value", option.text or "")) for option in options[:1])
        elif field.get("type", "").lower() == "hidden" or "checked" in field.attrib:
            yield name, field.get("value", "")
