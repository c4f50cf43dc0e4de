"""How much a node looks like a marked record: it has the record's parts, and stands where the record does."""

from collections.abc import Sequence
from dataclasses import dataclass

from lxml import etree

from wrappers.extract.selectors import select
from wrappers.learn import segments
from wrappers.learn.display import Display, look_alike, stable_classes
from wrappers.learn.kinds import holds_kind, kind_of
from wrappers.learn.paths import Path, Step
from wrappers.learn.scopes import Place, lineage

_ASIDES = frozenset({"nav", "aside", "footer"})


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

    @classmethod
    def of(cls, located: Located, element: etree._Element, top: etree._Element, display: Display) -> "Probe":
        chain = segments.chain_to(element, top)
        attribute = located.place.attribute
        end = Path((Step(f"@{attribute}"),) if attribute else ())
        kind = "text" if attribute else kind_of(located.value)
        return cls(segments.attribute_path(chain, display).then(end), segments.name_path(chain).then(end), kind)

    def credit(self, node: etree._Element) -> float:
        for path, credit in ((self.strict, 1.0), (self.loose, 0.5)):
            for found in select(path.selector, node) or ():
                if holds_kind(found if isinstance(found, str) else "".join(found.itertext()), self.kind):
                    return credit
        return 0


def likeness(probes: Sequence[Probe], node: etree._Element) -> float:
    """From 0 to 1."""
    return sum(probe.credit(node) for probe in probes) / len(probes)


def same_home(one: etree._Element, other: etree._Element) -> bool:
    """Whether two nodes have ancestors that look alike, as the items of one list have on any of its pages."""
    ours, theirs = lineage(one)[1:], lineage(other)[1:]
    return len(ours) == len(theirs) and all(map(_same_part, ours, theirs))


def _same_part(one: etree._Element, other: etree._Element) -> bool:
    if one is other or one.tag == other.tag in ("html", "body"):
        return True
    names = [node.get("id", "").rstrip("0123456789") for node in (one, other)]
    return look_alike(one, other) and (names[0] == names[1] or any(map(str.isdigit, "".join(names))))


def worth(node: etree._Element, alike: float, marked: etree._Element) -> float:
    """What a rule gains by taking this node as a record; below 0 where it probably is none."""
    if same_home(node, marked):
        if not alike:
            return -0.3 * bool("".join(node.itertext()).strip()) - 0.02
        return alike - (0.2 if look_alike(node, marked) else 0.6)
    if _is_aside(node) and not _is_aside(marked):
        return -1
    parent, marked_parent = node.getparent(), marked.getparent()
    named = bool(stable_classes(node) & stable_classes(marked))
    if parent is not None and marked_parent is not None and look_alike(node, marked):
        named = named or bool(stable_classes(parent) & stable_classes(marked_parent))
    return (alike - 0.7) if named else alike - 1.3


def _is_aside(node: etree._Element) -> bool:
    return any(element.tag in _ASIDES for element in lineage(node))
