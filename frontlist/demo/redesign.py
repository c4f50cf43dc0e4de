"""A site's pages after so many redesigns: the same books, in markup that its old rules cannot read."""

import re
from random import Random

from lxml import html

_NEW_TAGS = {"h2": "h3", "h3": "h4", "em": "i", "b": "strong", "blockquote": "section", "article": "section"}
_NEW_KEYS = {"titles": "results", "name": "heading", "summary": "blurb", "released": "onSale", "pence": "amount"}


def redesigned_page(text: str, edition: int) -> str:
    if not edition:
        return text
    page = html.document_fromstring(text)

    def renamed(name: str) -> str:
        return f"c{Random(f'{edition} {name}').getrandbits(24):06x}"

    for element in page.iter():
        if classes := element.get("class"):
            element.set("class", " ".join(map(renamed, classes.split())))
        if edition % 2 and element.tag in _NEW_TAGS:
            element.tag = _NEW_TAGS[element.tag]
        if element.tag == "td":
            element.set("data-edition", str(edition))
    for style in page.iter("style"):
        style.text = re.sub(r"\.([a-z][\w-]*)", lambda found: f".{renamed(found[1])}", style.text or "")
        style.text += f"html {{ filter: hue-rotate({edition * 110}deg); }} body {{ font-family: sans-serif; }}"
    for body in page.iter("body"):
        body.insert(0, html.fragment_fromstring('<table align="center"><tr><td>✦ Our new look ✦</td></tr></table>'))
    return html.tostring(page, encoding="unicode", doctype="<!doctype html>")


def redesigned_json(data: object, edition: int) -> object:
    if edition and isinstance(data, dict):
        return {
            f"{_NEW_KEYS[key]}V{edition + 1}" if key in _NEW_KEYS else key: redesigned_json(value, edition)
            for key, value in data.items()
        }
    return [redesigned_json(item, edition) for item in data] if isinstance(data, list) else data
