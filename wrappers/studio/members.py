"""The places on a page where a group's records stand, and learning inside one of them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from lxml import etree

from wrappers.config.types import Field, Group, Rules, Selector, Value
from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.extract.runs import runs
from wrappers.extract.selectors import select
from wrappers.extract.text import visible_text
from wrappers.learn.examples import Example, Marks, Spot
from wrappers.learn.learner import learn
from wrappers.learn.scopes import Scope, lineage
from wrappers.schema.types import RawRecord
from wrappers.studio.marks import Mark

NO_FIELDS = Group("record", None, ())
_SAMPLES = 60


@dataclass(frozen=True, eq=False)
class _Excerpt(Page):
    """One element of a page, passed off as a page, so that rules are read and learned relative to it."""

    root: etree._Element = field(kw_only=True)

    @property
    def is_json(self) -> bool:
        return False

    @cached_property
    def tree(self) -> etree._Element:
        return self.root


@dataclass(frozen=True, eq=False)
class Member:
    """A page, a record on it, or a member of a repeating group in that."""

    scope: Scope

    @cached_property
    def page(self) -> Page:
        whole, root = self.scope.page, self.scope.root
        return whole if root is whole.tree else _Excerpt(whole.url, visible_text(root), whole.encoding, root=root)

    def members(self, group: Group) -> list["Member"]:
        if group.selector is None:
            return [self] if group.fields else []
        nodes = [node for node in select(group.selector, self.scope.root) or () if isinstance(node, etree._Element)]
        return [Member(self.scope.inner(inner)) for inner in (runs(nodes, group.span) if group.span else nodes)]

    def read(self, rules: Iterable[Field | Group]) -> RawRecord:
        return next(iter(extract(Rules(Group("record", None, tuple(rules))), self.page).records), {})

    def holds(self, mark: Mark) -> bool:
        if self.scope.root not in lineage(self.spot(mark).element):
            return False
        # Runs of siblings share their parent, so there the text decides.
        return not self.scope.copies or mark.claim == "none" or bool(self.scope.find(mark.name, mark.spot))

    def spot(self, mark: Mark) -> Spot:
        """A run of siblings is read from a copy."""
        return replace(mark.spot, element=self.scope.copies.get(mark.element, mark.element))

    def original(self, element: etree._Element) -> etree._Element:
        return self._originals.get(element, element)

    @cached_property
    def _originals(self) -> dict[etree._Element, etree._Element]:
        # The page's own elements come last, and so win over the copies in between.
        return {copy: original for original, copy in self.scope.copies.items()}

    def shown(self, record: RawRecord) -> Marks:
        """Those of the record's values that stand here, and so can serve as examples."""
        marks: dict[str, list[str | Marks]] = {}
        for name, values in record.items():
            for value in values:
                if found := self.shown(value) if isinstance(value, dict) else self.scope.find(name, value) and value:
                    marks.setdefault(name, []).append(found)
        return marks


def learned(examples: Sequence[Example], among: Sequence[Member], single: bool, tolerant: bool = False) -> Group | None:
    """None where there is no safe rule."""
    samples = [member.page for member in among[:: len(among) // _SAMPLES + 1]]
    try:
        group = learn(examples, single=single, samples=samples, tolerant=tolerant).rules.records
    except InputError:
        return None
    if not isinstance(group, Group):
        return None
    return _relative(group) if any(isinstance(example.page, _Excerpt) for example in examples) else group


def with_rules(group: Group, name: str, rules: Sequence[Field | Group]) -> Group:
    """The group with these rules for one name, where the old ones stood."""
    at = next((index for index, rule in enumerate(group.fields) if rule.name == name), len(group.fields))
    others = [rule for rule in group.fields if rule.name != name]
    return replace(group, fields=(*others[:at], *rules, *others[at:]))


def _relative(group: Group) -> Group:
    """The learner writes // for paths that start at a page. In a union, that would leave the record."""

    def path(selector: Selector | None) -> Selector | None:
        if selector is None or selector.kind != "xpath":
            return selector
        return Selector("xpath", re.sub(r"(^\(*| \| \(*)//", r"\1.//", selector.expression))

    def value(rule: Value) -> Value:
        return replace(rule, selector=path(rule.selector), fallbacks=tuple(map(value, rule.fallbacks)))

    fields = (Field(f.name, value(f.value)) if isinstance(f, Field) else _relative(f) for f in group.fields)
    return replace(group, selector=path(group.selector), fields=tuple(fields))
