"""An invented press, whose list is drawn in whatever layout a test needs."""

import json

from wrappers.config.reader import parse_config
from wrappers.extract.page import Page
from wrappers.extract.records import extract, resolved, wanted

URL = "https://tern.example/new"
_TITLES = "Salt Roads,Eel Weather,The Tin Orchard,Twelve Wells,Nettle Tea,Low Water,A Map of Moths,Slate,Far Bells,Peat"
_AUTHORS = "Ada Quill,Otto Marsh,Bo Reed,Ina Frost,Cy Lark,Una Pike,Max Thorn,Eve Dunn,Lev Ash,Pia Wren"
BOOKS = [
    {
        "n": 101 + at,
        "title": title,
        "author": author,
        "price": f"{11 + at}.50",
        "cents": 1150 + 100 * at,
        "day": 13 + at,
    }
    for at, (title, author) in enumerate(zip(_TITLES.split(","), _AUTHORS.split(","), strict=True))
]


def html(row, books=BOOKS, around="<main>{}</main>", name="New books"):
    body = around.replace("{}", "".join(row.format(**book) for book in books))
    menu = '<nav><a href="/">Home</a> <a href="/about">About</a></nav>'
    return Page(URL, f"<html><head><title>{name}</title></head><body>{menu}{body}</body></html>", name="new.html")


def data(value):
    return Page(URL, json.dumps(value), name="new.json")


def rules_of(xml):
    return parse_config(f"<config>{xml}</config>".encode(), "tern").books.rules


def read(rules, *pages):
    return [resolved(one, page) for page in pages for one in wanted(extract(rules, page).records, rules.filters)]
