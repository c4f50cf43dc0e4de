"""Rules from examples. Each object of the schema gets a rule, relative to the node of its parent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from wrappers.config.types import Field, Group, Rules, Selector, Value
from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.extract.values import read_values
from wrappers.learn import segments
from wrappers.learn.atoms import AtomLearner, Case
from wrappers.learn.choices import Choice
from wrappers.learn.display import Display
from wrappers.learn.examples import Example, Marks, leaves
from wrappers.learn.kinds import kind_of, letters
from wrappers.learn.members import MemberLearner
from wrappers.learn.paths import Path
from wrappers.learn.readings import best_places
from wrappers.learn.schema import Atom, Part, Set, Tuple, fitted, inferred
from wrappers.learn.scopes import Scope, text_of
from wrappers.learn.seats import Seat, Seating

_SEATS = 8  # of many examples, those that the rule for members is made from
_UNMARKED = 120


@dataclass(frozen=True)
class Learned:
    rules: Rules
    warnings: list[str]  # each names a field that has no safe rule, or an example that the rules do not meet
    choices: list[Choice]


@dataclass(frozen=True)
class _Marked:
    """A marked tuple, and the node that it is to be found in."""

    scope: Scope
    marks: Marks
    example: Example


def learn(
    examples: Sequence[Example],
    *,
    single: bool = False,
    schema: Tuple | None = None,
    samples: Sequence[Page] = (),
    tolerant: bool = False,
) -> Learned:
    """Raises InputError if an example is not on its page, or if no field has a rule.

    With `single`, each page is one record. `samples` are further pages of the same kind, with no marks.
    `tolerant` is for examples that may be stale: values that are gone are dropped, and the majority decides.
    """
    pages = {id(page): page for page in (*(example.page for example in examples), *samples)}
    scopes = {key: _page_scope(page) for key, page in pages.items()}
    marked = [_on_page(example, scopes[id(example.page)], tolerant) for example in examples]
    records = [record for record in marked if record.marks and not record.example.reject]
    if not records:
        raise InputError("no example of a record is on the pages", remedy="Mark at least one record.")
    given = [record.marks for record in records]
    schema = fitted(schema, given) if schema else inferred(given)
    learning = _Learning(Display(scope.root for scope in scopes.values()), tolerant)
    parents = list(scopes.values())
    if single:
        group = learning.whole("record", schema, records, parents)
    else:
        rejects = [record for record in marked if record.marks and record.example.reject]
        group = learning.members("record", schema, records, parents, rejects=rejects)
    if group is None:
        raise InputError(" ".join(learning.warnings) or "the examples do not stand together as records")
    return Learned(Rules(replace(_from_page(group), name="record")), learning.warnings, learning.choices)


def _page_scope(page: Page) -> Scope:
    if page.is_json:
        raise InputError("the page is JSON, not markup", where=page.name, remedy="Write json= rules for it.")
    return Scope(page, page.tree, {})


def _on_page(example: Example, scope: Scope, tolerant: bool) -> _Marked:
    for name, mark in leaves(example.fields):
        if not (tolerant or example.reject or scope.find(name, mark)):
            cause = f"the {name} “{text_of(name, mark)[:80]}” is not on {scope.page.name or 'the page'}"
            raise InputError(cause, where=example.where, remedy="Copy the value as it stands in the saved page.")
    return _Marked(scope, _present(example.fields, scope), example)


def _present(marks: Marks, scope: Scope) -> Marks:
    kept = {}
    for name, values in marks.items():
        found = (_present(v, scope) if isinstance(v, Mapping) else scope.find(name, v) and v for v in values)
        if left := [value for value in found if value]:
            kept[name] = left
    return kept


def _from_page(group: Group) -> Group:
    """Paths that start at the page are written //h1, as people write them, and not .//h1."""

    def shortened(selector: Selector | None) -> Selector | None:
        paths = selector.expression.split(" | ") if selector else []
        return selector and Selector(
            "xpath", " | ".join(p.replace(".//", "//", 1) if p.lstrip("(").startswith(".//") else p for p in paths)
        )

    def value(rule: Value) -> Value:
        return replace(rule, selector=shortened(rule.selector), fallbacks=tuple(map(value, rule.fallbacks)))

    if group.selector:
        return replace(group, selector=shortened(group.selector))
    fields = (Field(f.name, value(f.value)) if isinstance(f, Field) else _from_page(f) for f in group.fields)
    return replace(group, fields=tuple(fields))


@dataclass
class _Learning:
    display: Display
    tolerant: bool
    warnings: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)

    def _choice(self, name: str) -> Choice:
        self.choices.append(Choice(name))
        return self.choices[-1]

    def whole(self, title: str, schema: Tuple, marked: Sequence[_Marked], scopes: Sequence[Scope]) -> Group | None:
        """A tuple that fills each of the scopes."""
        used = {record.scope for record in marked}
        unmarked = [scope for scope in scopes if scope not in used]
        unmarked = unmarked[:: len(unmarked) // _UNMARKED + 1]
        taken: dict[Scope, set[str]] = {scope: set() for scope in unmarked}
        rules: dict[str, list[Field | Group]] = {}
        # Dates and prices are known by their looks, and so go first: what they take is denied to the others.
        for part in sorted(schema.parts, key=lambda part: _is_free_text(part.name, marked)):
            rules[part.name] = self._part(f"{title}/{part.name}", part, marked, unmarked, taken)
        fields = tuple(rule for part in schema.parts for rule in rules[part.name])
        return Group(schema.name, None, fields) if fields else None

    def _part(
        self, title: str, part: Part, marked: Sequence[_Marked], unmarked: list[Scope], taken: dict[Scope, set[str]]
    ) -> list[Field | Group]:
        if not any(record.marks.get(part.name) for record in marked):
            self.warnings.append(f"“{part.name}” has no rule, as no example marks it.")
            return []
        content = part.member if isinstance(part, Set) else part
        if isinstance(content, Atom):
            return list(self._atoms(title, part, marked, unmarked, taken))
        inner = [
            replace(record, marks=value)
            for record in marked
            for value in record.marks.get(part.name, ())
            if isinstance(value, Mapping)
        ]
        scopes = list(dict.fromkeys([*(record.scope for record in marked), *unmarked]))
        if isinstance(part, Set):
            group = self.members(title, content, inner, scopes, self._rivals(part.name, marked))
        else:
            group = self.whole(title, content, inner, scopes)
        return [replace(group, name=part.name)] if group else []

    def members(
        self,
        title: str,
        schema: Tuple,
        marked: Sequence[_Marked],
        parents: Sequence[Scope],
        others: Sequence[tuple[str, Path]] = (),
        rejects: Sequence[_Marked] = (),
    ) -> Group | None:
        """A tuple that repeats in each of the parents."""
        learner = MemberLearner(self._seats(marked, parents), parents, self.display, others, self._choice(title))
        rule = learner.learn([(reject.marks, reject.scope) for reject in rejects])
        if rule is None:
            self.warnings.append(f"“{schema.name}” has no safe rule. Mark values that stand together.")
            return None
        found = {parent: [parent.inner(member) for member in rule.members(parent)] for parent in parents}
        seated = [inside for record in marked if (inside := self._inside(record, found[record.scope], learner.seats))]
        group = self.whole(title, schema, seated, [scope for scopes in found.values() for scope in scopes])
        return group and replace(group, selector=rule.selector, span=rule.span)

    def _seats(self, marked: Sequence[_Marked], parents: Sequence[Scope]) -> list[Seat]:
        seating = Seating(parents, self.display)
        if self.tolerant:
            marked = sorted(marked, key=lambda record: -len(record.marks))[: 2 * _SEATS]
        found = (seating.seat(record.marks, record.scope, 0.5 if self.tolerant else 1) for record in marked)
        seats = [seat for seat in found if seat]
        if self.tolerant and seats:  # a book that has moved to a side bar does not make that a list of records
            enough = max(seat.gain for seat in seats) / 3
            return [seat for seat in seats if seat.gain >= enough][:_SEATS]
        return seats

    def _inside(self, record: _Marked, members: Sequence[Scope], seats: Sequence[Seat]) -> _Marked | None:
        """The record in the member that holds it."""
        values = list(leaves(record.marks))
        seated = {seat.node for seat in seats}
        best, most = None, 0
        for member in sorted(members, key=lambda member: member.root not in seated):
            held = sum(bool(member.find(name, mark)) for name, mark in values)
            if held > most:
                best, most = member, held
            if most == len(values):
                break
        if best and most >= len(values) * (0.5 if self.tolerant else 1):
            return replace(record, scope=best, marks=_present(record.marks, best))
        if not self.tolerant:
            names = ", ".join(record.marks)
            self.warnings.append(f"{record.example.name}: no safe rule finds {names} together as one record.")
        return None

    def _rivals(self, name: str, marked: Sequence[_Marked]) -> list[tuple[str, Path]]:
        """The narrowest rules of the other atoms, where it is certain which node is theirs."""
        rivals = []
        for record in marked[:_SEATS]:
            own = {letters(text_of(*leaf)) for leaf in leaves({name: record.marks.get(name, ())})}
            for other, values in record.marks.items():
                if other == name or isinstance(mark := values[0], Mapping) or letters(text_of(other, mark)) in own:
                    continue
                places = [place for place in best_places(other, mark, record.scope) if place.whole]
                if len(places) == 1 and not places[0].attribute and not len(places[0].element):
                    chain = segments.chain_to(places[0].element, record.scope.root)
                    rivals.append((other, segments.narrowest_path(chain, self.display)))
        return rivals

    def _atoms(
        self, title: str, part: Part, marked: Sequence[_Marked], unmarked: list[Scope], taken: dict[Scope, set[str]]
    ) -> list[Field]:
        name = part.name
        cases = [
            Case(record.scope, marks, record.example.partial or self.tolerant, record.example.name)
            for record in marked
            if (marks := [mark for _, mark in leaves({name: record.marks.get(name, ())})])
            or not (record.example.partial or self.tolerant)
        ]
        others = self._rivals(name, marked)

        def attempt(title: str, cases: list[Case], several: bool) -> tuple[Value | None, list[Case]]:
            learner = AtomLearner(name, several, self.display, others, taken, self.tolerant, self._choice(title))
            return learner.learn(cases, unmarked)

        attempts = [attempt(title, cases, isinstance(part, Set))]
        most = max((len(case.marks) for case in cases), default=0)
        if attempts[0][1] and 1 < most <= 4 and not self.tolerant:
            # The values stand apart, as a name in the heading and its short form in a table do.
            apart = [
                attempt(f"{title} {at + 1}", [replace(case, marks=case.marks[at : at + 1]) for case in cases], False)
                for at in range(most)
            ]
            if len({case.where for _, failed in apart for case in failed}) < len(attempts[0][1]):
                attempts = apart
        values = [value for value, _ in attempts if value]
        if not values:
            self.warnings.append(f"“{name}” has no safe rule: each one also takes other text. Mark another record.")
        elif not self.tolerant:
            for where in dict.fromkeys(case.where for _, failed in attempts for case in failed):
                self.warnings.append(f"{where}: no safe rule gives this “{name}” as well as the other examples'.")
        for scope in unmarked:
            taken[scope].update(text for value in values for text in read_values(value, scope.root, name))
        return [Field(name, value) for value in values]


def _is_free_text(name: str, marked: Sequence[_Marked]) -> bool:
    marks = (leaf for record in marked for leaf in leaves({name: record.marks.get(name, ())}))
    return any(kind_of(text_of(*leaf)) == "text" for leaf in marks)
