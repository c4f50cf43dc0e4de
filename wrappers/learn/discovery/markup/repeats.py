"""Everything on a page that repeats, and so may be a list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from statistics import mean, median, mode

from lxml import etree

from wrappers.extract.text import HIDDEN
from wrappers.learn.discovery.markup.items import Item
from wrappers.learn.discovery.shapes import DATE, ISBN, PRICE, has_digit
from wrappers.learn.discovery.words import name_words

_LONGEST_RUN = 14
_LARGEST = 8000  # bytes of text in the average item
_PICTURE = 20  # says as much as this many letters
_UNSEEN = HIDDEN | {"title", "select", "svg", "noscript", "textarea"}
_MARGIN_TAGS = frozenset({"nav", "aside", "footer", "header"})
_MARGIN_WORD = re.compile(
    r"(?:sub|top|main|mega|side)?(?:nav|navbar|navigation|menu)|side|sidebar|aside|complementary|footer|breadcrumbs?"
    r"|dropdown|related|recommend\w*|similar|suggest\w*|promoted|ads?|advert\w*|sponsored|minicart|[gl]nb"
)
_TRAITS = {"link": 0.7, "image": 1.0, "heading": 0.6, "price": 1.2, "date": 0.6, "isbn": 1.5}


@dataclass(frozen=True)
class Repeat:
    items: list[Item]
    in_margin: bool  # in a menu, a side bar or the like
    share: float  # of the page's text


class Outline:
    """How much text each element holds, and what kinds of thing."""

    def __init__(self, root: etree._Element) -> None:
        self.elements = list(_seen(root))
        self.size = Counter[etree._Element]()
        self._traits: dict[etree._Element, set[str]] = defaultdict(set)
        for element in reversed(self.elements):
            text = " ".join("".join([element.text or "", *(child.tail or "" for child in element)]).split())
            self.size[element] += len(
                text.encode(errors="replace")
            )  # a Chinese character says as much as three letters
            self.size[element] += _PICTURE * (element.tag == "img")
            self._traits[element].update(_own_traits(element, text[:300]))
            if (parent := element.getparent()) is not None:
                self.size[parent] += self.size[element]
                self._traits[parent] |= self._traits[element]
        self._total = max(self.size[root], 1)
        self._margins: set[etree._Element] = set()
        for element in self.elements:
            if element.getparent() in self._margins or self._is_margin(element):
                self._margins.add(element)

    def _is_margin(self, element: etree._Element) -> bool:
        if self.size[element] > 0.6 * self._total:  # such as <div class="with-sidebar">, around the whole page
            return element.tag == "nav"
        names = name_words(" ".join(element.get(name, "") for name in ("class", "id", "role")))
        return element.tag in _MARGIN_TAGS or any(map(_MARGIN_WORD.fullmatch, names))

    def repeats(self, most: int) -> list[Repeat]:
        """The most promising, by a first look."""
        found: dict[tuple[etree._Element, ...], Repeat] = {}
        for kin in dict.fromkeys(tuple(kin) for kin in self._kinds() if len(kin) > 1):
            tops = _tops(kin)
            central = tuple(top for top in tops if top.getparent() not in self._margins)
            tops = central if len(central) > 1 else tops
            if len(tops) > 1 and tops not in found:
                items = self._items(tops)
                found[tops] = Repeat(items, len(central) < 2, sum(map(self._size_of, items)) / self._total)
        fitting = (repeat for repeat in found.values() if repeat.share * self._total < _LARGEST * len(repeat.items))
        return sorted(fitting, key=self._promise, reverse=True)[:most]

    def _kinds(self) -> Iterator[list[etree._Element]]:
        """Elements that are alike: by their parent, by their path from the root, or by a class."""
        kinds: dict[object, list[etree._Element]] = defaultdict(list)
        paths: dict[object, int] = {}
        numbers: dict[object, int] = {}
        for element in self.elements:
            parent, classes = element.getparent(), element.get("class", "").split()
            path = paths[element] = numbers.setdefault((paths.get(parent), element.tag), len(numbers))
            if self.size[element]:
                keys = [path, (parent, element.tag), *((path, name) for name in dict.fromkeys(classes[:4]))]
                for key in [*keys, (element.tag, *classes)] if classes else keys:
                    kinds[key].append(element)
        yield from kinds.values()

    def _items(self, tops: Sequence[etree._Element]) -> list[Item]:
        """Where there is more between one and the next, as with dt and dd, that belongs to the item too."""
        bounds = set(tops)
        runs = [
            [top, *takewhile(lambda node: node not in bounds, islice(top.itersiblings(), _LONGEST_RUN))] for top in tops
        ]
        closed = [run for run in runs if run[-1].getnext() in bounds]
        filled = sum(any(map(self.size.get, run[1:])) or any((n.tail or "").strip() for n in run) for run in closed)
        if 2 * filled <= len(closed):
            return [Item([top]) for top in tops]
        longest = max(map(len, closed))
        return [Item(run[:longest], is_run=True) for run in runs]

    def _size_of(self, item: Item) -> int:
        tails = sum(len((node.tail or "").strip()) for node in item.nodes) if item.is_run else 0
        return tails + sum(self.size[node] for node in item.nodes)

    def _promise(self, repeat: Repeat) -> float:
        sample = spread(repeat.items, 20)
        traits = [set[str]().union(*(self._traits[node] for node in item.nodes)) for item in sample]
        richness = mean(sum(map(_TRAITS.__getitem__, held)) for held in traits)
        richness += min(median(map(self._size_of, sample)) / 40, 1.5)
        return float(richness**2 * min(len(repeat.items), 100) ** 0.5 * (0.3 if repeat.in_margin else 1))


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """No more than this many, from all over the list."""
    if len(items) <= most:
        return list(items)
    # A fixed step could keep time with a pattern in the list, such as a rule after each book.
    return [items[at] for at in sorted({int(step * 0.618034 % 1 * len(items)) for step in range(most)})]


def _seen(root: etree._Element) -> Iterator[etree._Element]:
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        if element.tag in _UNSEEN:
            walk.skip_subtree()
        else:
            yield element


def _own_traits(element: etree._Element, text: str) -> Iterator[str]:
    if element.tag == "img":
        yield "image"
    elif element.tag in ("h2", "h3", "h4", "h5"):
        yield "heading"
    elif "href" in element.attrib:
        yield "link"
    if has_digit(text):
        yield from (name for name, shape in (("price", PRICE), ("date", DATE), ("isbn", ISBN)) if shape.search(text))


def _tops(kin: Sequence[etree._Element]) -> tuple[etree._Element, ...]:
    """For each element, the largest around it that holds none of the others."""
    seen, shared = set[etree._Element](), set[etree._Element]()
    for element in kin:
        for node in chain([element], element.iterancestors()):
            if node in shared:
                break
            (shared if node in seen else seen).add(node)
    chains = [[*takewhile(lambda node: node not in shared, chain([one], one.iterancestors()))] for one in kin]
    # Alone in the last row of a grid, an item must not grow into that row.
    usual = mode(map(len, chains))
    return tuple(nodes[:usual][-1] for nodes in chains if nodes and usual)
