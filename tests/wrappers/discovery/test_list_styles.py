import re

import pytest

from tests.support.invented_books import FIELDS, books
from tests.support.list_styles import STYLES, framed, page_of
from wrappers.learn.discovery.lists import discover_list, listed

# What a value may keep from the page, because its parser knows what to make of it.
_AROUND = re.compile(r"^[¥￥] ?|元$| ?[(（]?(?:著|저|지은이)[)）]?$|^[Bb]y |\.$")


def plain(record):
    return {name: " + ".join(_AROUND.sub("", value) for value in record[name]) for name in FIELDS if name in record}


@pytest.mark.parametrize("name", STYLES)
def test_rules_from_one_page_read_the_next(name):
    style = STYLES[name]
    stock = list(books(style.language))
    first, second = (page_of(framed(style.listing(shown), style.language)) for shown in (stock[:7], stock[7:]))
    rules = discover_list(first).rules
    assert list(map(plain, listed(rules, first))) == style.expected(stock[:7])
    assert list(map(plain, listed(rules, second))) == style.expected(stock[7:])
