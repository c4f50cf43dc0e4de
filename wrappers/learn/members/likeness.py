"""How much a node looks like a marked record: it has the record's parts, and stands where the record does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from lxml import etree

from wrappers.extract.selectors import Node, select
from wrappers.learn.candidates import segments
from wrappers.learn.display import Display, is_aside, look_alike, stable_classes
from wrappers.learn.field_names import is_headline, kind_in
from wrappers.learn.kinds import holds_kind
from wrappers.learn.paths import Path, Step
from wrappers.learn.scopes import Place, lineage

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_SAMPLE = 50
_Item = TypeVar("_Item")
USUAL_MEMBERS = ("li", "tr", "article")


@dataclass(frozen=True)
class Located:
    """A marked value at the place that was chosen for it."""

    name: str
    value: str
    place: Place


@dataclass(frozen=True)
class Probe:
    """Looks for one field of a marked record in another node."""

    strict: Path
    loose: Path
    kind: str
    weight: float  # a record may lack a price, but hardly its title

    @classmethod
    def of(cls, located: Located, element: etree._Element, top: etree._Element, display: Display) -> "Probe":
        chain = segments.chain_to(element, top)
        attribute = located.place.attribute
        end = Path((Step(f"@{attribute}"),) if attribute else ())
        kind = "text" if attribute else kind_in(located.name, located.value)
        strict, loose = segments.attribute_path(chain, display).then(end), segments.name_path(chain).then(end)
        # A featured record has a greater heading than the others.
        loose = Path(tuple(Step("*") if step.name in HEADINGS else step for step in loose.steps))
        is_vacuous = not strict.steps and kind == "text"
        return cls(strict, loose, kind, 0.3 if is_vacuous else 2 if is_headline(located.name) else 1)

    def matches(self, path: Path, node: etree._Element) -> list[Node]:
        found = select(path.selector, node) or ()
        return [each for each in found[:20] if holds_kind(each if isinstance(each, str) else _text(each), self.kind)]


def _text(element: etree._Element) -> str:
    return "".join(islice(element.itertext(), 100))


def likeness(probes: Sequence[Probe], node: etree._Element) -> float:
    """From 0 to 1. A part with the right names but other classes counts half, unless it is another field's."""
    strict = [probe.matches(probe.strict, node) for probe in probes]
    claimed = {each for found in strict for each in found}
    shares = [
        1 if found else 0.5 * (not claimed.issuperset(probe.matches(probe.loose, node)))
        for probe, found in zip(probes, strict, strict=True)
    ]
    pairs = list(zip(probes, shares, strict=True))
    alike = sum(probe.weight * share for probe, share in pairs) / sum(probe.weight for probe in probes)
    return 0.7 * alike if any(probe.weight > 1 and not share for probe, share in pairs) else alike


def same_home(one: etree._Element, other: etree._Element) -> bool:
    """Whether two nodes have ancestors that look alike, as the items of one list have on any of its pages."""
    ours, theirs = lineage(one)[1:], lineage(other)[1:]
    return len(ours) == len(theirs) and all(map(_same_part, ours, theirs))


def _same_part(one: etree._Element, other: etree._Element) -> bool:
    if one is other or one.tag == other.tag in ("html", "body"):
        return True
    # An id tells two plain boxes apart, but among items or things of one class it is only each one's key.
    names = [node.get("id", "").rstrip("0123456789") for node in (one, other)]
    is_key = one.tag in USUAL_MEMBERS or bool(stable_classes(one)) or any(map(str.isdigit, "".join(names)))
    return look_alike(one, other) and (names[0] == names[1] or (is_key and all(names)))


def worth(node: etree._Element, alike: float, marked: etree._Element) -> float:
    """What a rule gains by taking this node as a record; below 0 where it probably is none."""
    named = bool(stable_classes(node) & stable_classes(marked))
    if node.tag == "tr" == marked.tag and 2 * len(node) < len(marked):  # a heading or a pager, across the columns
        alike = min(alike, 0.15)
    if same_home(node, marked):
        if not alike:
            return -0.3 * bool("".join(node.itertext()).strip()) - 0.02
        return alike - (0.2 if named else 0.35 if look_alike(node, marked) else 0.8)
    if is_aside(node) and not is_aside(marked):
        return -1
    ours, theirs = lineage(node), lineage(marked)
    if look_alike(node, marked) and len(ours) > 1 < len(theirs):
        named = named or bool(stable_classes(ours[1]) & stable_classes(theirs[1]))
    if not named:
        return alike - 1.3
    # Another section of the list is built as the marked one is; the same cards elsewhere on its page are a teaser.
    is_section = [element.tag for element in ours] == [element.tag for element in theirs]
    return alike - (0.7 if is_section or ours[-1] is not theirs[-1] or look_alike(ours[1], theirs[1]) else 1.1)


def sampled(items: Sequence[_Item]) -> Sequence[_Item]:
    """Of a long list, both ends: that is where headings and totals stand."""
    return items if len(items) <= 2 * _SAMPLE else [*items[:_SAMPLE], *items[-_SAMPLE:]]


def estimated(items: Sequence[_Item], measure: Callable[[_Item], float]) -> float:
    """The sum of the measure."""
    return sum(map(measure, sampled(items))) * max(len(items) / (2 * _SAMPLE), 1)
