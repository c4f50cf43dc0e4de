"""A foreign page written out so that it can do nothing: no script, no address, no form. Only its looks remain."""

import re
from collections.abc import Iterator, Mapping
from html import escape

from lxml import etree

from wrappers.extract.text import image_address
from wrappers.studio.marks import Sheet

# The second line of defence, should anything get past the lists below.
POLICY = "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
POLICY += "form-action 'none'; base-uri 'none'; frame-ancestors 'self'"

_KEPT = frozenset(
    "a abbr address article aside b bdi big blockquote body br button caption center cite code col colgroup dd del "  # noqa: SIM905
    "details dfn div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hgroup hr html i img "
    "input ins kbd label legend li main mark nav ol option p picture pre q rp rt ruby s section select small span "
    "strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul".split()
)
_VOID = frozenset({"br", "col", "hr", "img", "input"})
_DROPPED = frozenset({"script", "style", "title", "meta", "link", "template", "noscript", "iframe", "svg", "textarea"})
_ATTRIBUTES = frozenset(
    "align alt bgcolor border cellpadding cellspacing class color colspan dir face height hidden id lang nowrap "  # noqa: SIM905
    "placeholder rowspan size type valign value width".split()
)
_CUSTOM_TAG = re.compile(r"[a-z][a-z0-9]*(?:-[a-z0-9]+)+")
_ADDRESS = re.compile(r"""url\(\s*+(?!["']?data:)[^)]{0,2000}+\)""", re.IGNORECASE)
_IMPORT = re.compile(r"""@import\s*+(?:url\(\s*+)?["']?([^"')\s]{1,2000}+)[^;]{0,200}+;""", re.IGNORECASE)


def style_addresses(sheet: Sheet) -> list[str]:
    return [address for element in sheet.page.tree.iter("link", "style") for address in _linked(element, sheet)]


def imports(css: str) -> list[str]:
    return _IMPORT.findall(css)


def picture_address(sheet: Sheet, number: int) -> str | None:
    is_image = number < len(sheet.elements) and sheet.elements[number].tag == "img"
    address = image_address(sheet.elements[number]) if is_image else None
    return address and sheet.page.resolve(address)


def inert_html(sheet: Sheet, styles: Mapping[str, str]) -> str:
    """Each element carries its number. `styles` holds the text of the style sheets that the page links to."""
    css = []
    for element in sheet.page.tree.iter("link", "style"):
        css += [*(styles.get(address, "") for address in _linked(element, sheet)), element.text or ""]
    head = "".join(f"<style>{_inert_css(text)}</style>" for text in css if text.strip())
    root, *rest = _markup(sheet)
    return f'<!doctype html>{root}<head><meta charset="utf-8">{head}</head>{"".join(rest)}'


def _linked(element: etree._Element, sheet: Sheet) -> list[str]:
    if element.get("media", "").strip() == "print":
        return []
    is_style = "stylesheet" in element.get("rel", "").lower() or element.get("as") == "style"
    links = [element.get("href", "")] if is_style else imports(element.text or "")
    return [sheet.page.resolve(link) for link in links if link]


def _inert_css(css: str) -> str:
    return _ADDRESS.sub("none", _IMPORT.sub("", css)).replace("</", "<\\/")


def _markup(sheet: Sheet) -> Iterator[str]:
    walk = etree.iterwalk(sheet.page.tree, events=("start", "end"))
    for event, element in walk:
        tag = _shown_as(str(element.tag))
        if event == "end":
            yield (f"</{tag}>" if tag and tag not in _VOID else "") + escape(element.tail or "")
        elif element.tag in _DROPPED:
            walk.skip_subtree()
        else:
            written = "".join(f' {name}="{escape(value)}"' for name, value in _attributes(element))
            yield f'<{tag} data-n="{sheet.numbers[element]}"{written}>' if tag else ""
            yield escape(element.text or "")


def _shown_as(tag: str) -> str | None:
    if tag in _DROPPED or tag == "head":
        return None
    return tag if tag in _KEPT or _CUSTOM_TAG.fullmatch(tag) else "div" if tag == "form" else "span"


def _attributes(element: etree._Element) -> Iterator[tuple[str, str]]:
    yield from ((name, value) for name, value in element.items() if name in _ATTRIBUTES)
    if style := element.get("style"):
        yield "style", _inert_css(style)
    if element.tag == "a" and "href" in element.attrib:
        yield "href", "#"
    elif element.tag == "details":
        yield "open", ""
    elif element.tag == "img" and image_address(element):
        yield "data-picture", ""
    texts = (element.text, *(child.tail for child in element))
    if element.tag == "img" or any(text and text.strip() for text in texts):
        yield "tabindex", "0"
