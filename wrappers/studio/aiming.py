"""From where a click landed to what was meant by it."""

from dataclasses import replace
from itertools import islice, product

from wrappers.config.types import Field, Selector, Value
from wrappers.extract.text import image_address, link_address, visible_text
from wrappers.learn.kinds import letters
from wrappers.learn.scopes import lineage, text_of
from wrappers.studio.fields import teach_field
from wrappers.studio.marks import Mark, RefusedError
from wrappers.studio.members import NO_FIELDS, Member

_CUT = ("...", "…")
_NEAR = 3  # levels up from the click


def aimed(mark: Mark) -> Mark:
    """A click for a link or a cover means the one that is there, whatever lies over it."""
    around = lineage(mark.element)
    if mark.name == "link":
        links = (node for node in (*around, *mark.element.iter("a")) if node.tag == "a" and link_address(node))
        element, lack = next(links, None), "no-link"
    elif mark.name == "cover":
        images = (next(node.iter("img"), node) for node in around[:_NEAR])
        element, lack = (
            next((image for image in images if image.tag != "a" and image_address(image)), None),
            "no-picture",
        )
    else:
        return _in_full(mark)
    if element is None:
        raise RefusedError(lack)
    return replace(mark, number=mark.sheet.numbers[element], text=None, attribute=None)


def next_link_rule(mark: Mark) -> Value:
    """By the link's words where it has some, since its place among the page numbers changes from page to page."""
    mark = aimed(replace(mark, path=("link",)))
    page, words = Member(mark.sheet.scope), visible_text(mark.element)
    if words.isdecimal():
        raise RefusedError("numbered-link")
    by_words = Value(Selector("xpath", f"(//a[normalize-space()='{words}'])[1]"))
    if words and "'" not in words and page.read([Field("link", by_words)]) == {"link": [mark.element.get("href")]}:
        return by_words
    match teach_field(NO_FIELDS, [page], [mark], adds=False)[0].fields:
        case [Field(_, value), *_]:
            return value
    raise RefusedError("no-rule")


def _in_full(mark: Mark) -> Mark:
    """Words that the list cuts short, and a picture's, are taken from the tooltip or description that has them."""
    shown = text_of(mark.name, mark.spot)
    if mark.text is None and (_is_cut_anywhere(mark) if shown else mark.element.tag == "img"):
        for node, name in product((*lineage(mark.element)[:_NEAR], *mark.element.iter("a")), ("title", "alt")):
            whole = letters(node.get(name, ""))
            if whole and (whole.startswith(letters(shown)) if shown.endswith(_CUT) else letters(shown) in ("", whole)):
                return replace(mark, number=mark.sheet.numbers[node], attribute=name)
    if not (shown and mark.sheet.scope.find(mark.name, mark.spot)):
        raise RefusedError("no-text")
    return mark


def _is_cut_anywhere(mark: Mark) -> bool:
    """A title that is whole here may be cut short in the next book."""
    alike = (node for node in mark.sheet.elements if node.tag == mark.element.tag)
    return any("".join(node.itertext()).rstrip().endswith(_CUT) for node in islice(alike, 2000) if len(node) < 3)
