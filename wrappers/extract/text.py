"""What a reader sees of an element: its text, or the address that it stands for."""

import re
from collections.abc import Container

from lxml import etree

BLOCKS = frozenset(
    "address article aside blockquote br dd details div dl dt figcaption figure footer form h1 h2 h3 h4 h5 h6 "  # noqa: SIM905
    "header hr jats:p jats:sec li main nav ol option p pre section summary table tbody td tfoot th thead tr ul".split()
)
HIDDEN = frozenset({"script", "style", "template", "rt", "rp", "jats:title"})
STRUCK = frozenset({"del", "s", "strike"})
_ENDS_IN_CENTS = re.compile(r"\d[.,]\d\d\Z")
LAZY_SOURCES = ("data-src", "data-original", "data-lazy-src", "data-lazy", "data-image", "data-srcset")


def squeeze(text: str) -> str:
    return " ".join(text.split())


def visible_text(element: etree._Element, omitted: Container[etree._Element] = ()) -> str:
    """White space folded, with a line end between blocks."""
    if not len(element):
        return squeeze(element.text or "")
    lines: list[list[str]] = [[]]
    walk = etree.iterwalk(element, events=("start", "end"))
    for event, node in walk:
        inner = node is not element
        if event == "start" and inner and (node.tag in HIDDEN or node in omitted):
            walk.skip_subtree()
            continue
        if node.tag in BLOCKS:
            lines.append([])
        elif node.tag in STRUCK:
            lines[-1].append(" ")
        if text := node.text if event == "start" else inner and node.tail:
            line = lines[-1]
            # Two prices in neighbouring tags are two numbers.
            if line and text[0].isdigit() and _ENDS_IN_CENTS.search(line[-1][-4:]):
                line.append(" ")
            line.append(text)
    return "\n".join(filter(None, (squeeze("".join(line)) for line in lines)))


def link_address(element: etree._Element) -> str | None:
    return next((node.get("href") for node in element.iter() if "href" in node.attrib), None)


def image_address(element: etree._Element) -> str | None:
    """The real picture, also where `src` holds a placeholder until a script swaps it."""
    image = next(element.iter("img"), element)
    for name in (*LAZY_SOURCES, "src", "srcset"):
        address = image.get(name, "").strip()
        if address and not address.startswith("data:"):
            return address if name == "src" else largest_source(address)
    background = re.search(r"""url\(\s*['"]?([^'")]+)""", image.get("style", ""))
    return background[1] if background else image.get("href")


def largest_source(srcset: str) -> str:
    """One address out of `small.jpg 1x, large.jpg 2x`; a plain address stays as it is."""
    sized = re.findall(r"(?:^|,)\s*(\S+)\s+(\d+(?:\.\d+)?)[wx](?=\s*(?:,|$))", srcset[:8000])
    return str(max(sized, key=lambda source: float(source[1]))[0]) if sized else re.split(r",(?=\s|/|http)", srcset)[0]
