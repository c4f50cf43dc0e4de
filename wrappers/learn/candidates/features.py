"""Text features: fixed words in or beside a node, by which a last step knows it."""

import re
from collections.abc import Callable, Iterator

from wrappers.learn.candidates.segments import Node
from wrappers.learn.kinds import letters
from wrappers.learn.paths import Test, quoted
from wrappers.learn.scopes import Piece

_LEADING_WORDS = re.compile(r"[^\W\d_][^:：\n]{0,28}[:：](?=\W*$)|[^\W\d_]+(?: [^\W\d_]+){0,2}(?=\W*$)")
_TRAILING_WORD = re.compile(r"^\W{0,3}([^\W\d_]{1,20})")
_UNIT = re.compile(r"\d ?([a-z]{2,10}|[页頁쪽])(?![A-Za-z])")
_ROLE = re.compile(r"[(（]([^()（）\d]{1,20})[)）]")
_CURRENCY = re.compile("[$£€¥￥₩₹元円원]")
_ADDRESS_WORD = re.compile(r"(?<![/:])/[a-z_]{3,20}(?:/|(?=\.\w+\?))|(?<=[?&])[a-z_-]{4,20}=", re.IGNORECASE)


def text_features(before: str, after: str, is_fixed: Callable[[str], bool]) -> Iterator[Test]:
    """The node's text holds fixed words beside the value, such as a label."""
    leading, trailing = _LEADING_WORDS.search(before[-30:]), _TRAILING_WORD.search(after)
    words = next(filter(is_fixed, (leading[0], leading[0].split()[-1])), "") if leading else ""
    tests = []
    if letters(words) and (literal := quoted(words)):
        tests.append(Test(f"contains(.,{literal})", -0.3 if words.endswith((":", "：")) else 0.5))
    if trailing and is_fixed(trailing[1]) and (literal := quoted(trailing[1])):
        tests.append(Test(f"contains(.,{literal})", 0.8))
    yield from tests
    if len(tests) == 2:
        yield Test(" and ".join(test.xpath for test in tests), 1.1)


def unit_features(value: str) -> Iterator[Test]:
    """A text feature in the value itself: the unit of a measure, as in `320 pages` or `$12`."""
    if len(value) < 60 and (unit := _UNIT.search(value)):
        yield Test(f"contains(.,'{unit[1]}')", 0.5)
    if len(value) < 20 and (sign := _CURRENCY.search(value)):
        yield Test(f"contains(.,'{sign[0]}')", 0.35)


def role_features(node: Node, name: str) -> Iterator[Test]:
    """A text feature beside the node: a role in brackets, as in `Ann Reed (Author)`."""
    if isinstance(node, Piece):
        return
    following = node.getnext()
    text = (node.tail or "").strip() or ("" if following is None else "".join(following.itertext()).strip())
    if (role := _ROLE.match(text)) and (literal := quoted(role[1].strip())):
        test = f"following-sibling::node()[normalize-space()][1][contains(.,{literal})]"
        yield Test(test, 0.1 if letters(role[1]) == letters(name) else 1.1)


def link_features(node: Node, value: str) -> Iterator[Test]:
    """Links that look the same are told apart by where they lead, as `/author/…` and `/series/…` are."""
    address = "" if isinstance(node, Piece) else node.get("href", "")
    for word in _ADDRESS_WORD.findall(address)[:3]:
        if letters(word) not in letters(value):
            yield Test(f"contains(@href,'{word}')", 0.5)
