"""Choosing the rule for the members of a set of tuples: the records of a page, or a group inside each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from lxml import etree

from wrappers.config.types import Selector, Span
from wrappers.extract.runs import Run, runs
from wrappers.extract.selectors import select
from wrappers.extract.text import squeeze
from wrappers.learn import candidates, segments
from wrappers.learn.choices import Choice, Verdict
from wrappers.learn.display import Display, look_alike, name_of, stable_classes
from wrappers.learn.examples import Marks
from wrappers.learn.likeness import likeness, same_home, worth
from wrappers.learn.paths import DESCENDANT, Path, Step, Test, overlapped, quoted, safest
from wrappers.learn.scopes import Scope, lineage
from wrappers.learn.seats import Seat, containers, part_tests, run_worth

_MOST_PATHS = 400
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_RISK_WEIGHT = 0.15


@dataclass(frozen=True)
class MemberRule:
    xpaths: tuple[str, ...]  # one for each layout
    span: Span | None

    @property
    def selector(self) -> Selector:
        return Selector("xpath", " | ".join(self.xpaths))

    def members(self, parent: Scope) -> Sequence[etree._Element | Run]:
        nodes = select(self.selector, parent.root) or []
        return list(runs(nodes, self.span)) if self.span else nodes


@dataclass
class MemberLearner:
    seats: Sequence[Seat]
    parents: Sequence[Scope]
    display: Display
    others: Sequence[tuple[str, Path]]
    choice: Choice
    _banned: list[etree._Element] = field(default_factory=list)
    _worths: dict[etree._Element, float] = field(default_factory=dict)
    _gains: dict[tuple[etree._Element, ...], float] = field(default_factory=dict)

    def learn(self, rejects: Sequence[tuple[Marks, Scope]]) -> MemberRule | None:
        span = next((seat.span for seat in self.seats if seat.span), None)
        self.seats = [seat for seat in self.seats if seat.span == span]
        rule = self._cover(span)
        # A rule that avoids one false record may take in another that was rejected before.
        for _ in rejects:
            caught = [
                node for marks, scope in rejects if rule and (node := self._caught(rule, marks, scope)) is not None
            ]
            if span or not caught:
                break
            self._banned += caught
            self._worths, self._gains = {}, {}
            rule = self._cover(span) or rule
        return rule

    def _caught(self, rule: MemberRule, marks: Marks, scope: Scope) -> etree._Element | None:
        """The member that is meant by a reject. Of two with the same values, it is the one less like a record."""
        members = set(select(rule.selector, scope.root) or ()) - {seat.node for seat in self.seats}
        holders = [node for container, _ in containers(marks, scope) for node in lineage(container)]
        if any(node in self._banned for node in holders):
            return None
        return min((node for node in holders if node in members), key=self._worth, default=None)

    def _cover(self, span: Span | None) -> MemberRule | None:
        """One path for all the marked members if there is one, and else one for each layout."""
        winners: list[tuple[Path, Verdict]] = []
        waiting = list(self.seats)
        while waiting and (best := self._best(waiting, span)):
            winners.append(best)
            waiting = [seat for seat in waiting if not self._covers(best[0], seat)]
        if not winners:
            return None
        self.choice.winners = [verdict for _, verdict in winners]
        return MemberRule(tuple(path.xpath for path, _ in winners), span)

    def _covers(self, path: Path, seat: Seat) -> bool:
        chain = lineage(seat.inner)
        return not set(chain[: chain.index(seat.node) + 1]).isdisjoint(select(path.selector, seat.scope.root) or ())

    def _best(self, seats: Sequence[Seat], span: Span | None) -> tuple[Path, Verdict] | None:
        best, best_score = None, 0.0
        for path in safest(path for seat in seats[:3] for path in self._candidates(seat))[:_MOST_PATHS]:
            nodes = tuple(node for parent in self.parents for node in select(path.selector, parent.root) or ())
            verdict = Verdict(str(path.selector), path.origin, path.risk, "")
            if flaw := self._flaw(path, nodes, seats):
                self.choice.verdicts.append(replace(verdict, finding=flaw))
                continue
            gain = self._gain(nodes, span)
            verdict = replace(verdict, finding=f"selects {len(nodes)}", doubt=(len(nodes) - gain) / len(nodes))
            self.choice.verdicts.append(verdict)
            # Taking in one more layout is worth a little, but not every other list on the page.
            chosen = set(nodes)
            score = gain - _RISK_WEIGHT * path.risk + 0.5 * sum(seat.node in chosen for seat in seats)
            if best is None or score > best_score:
                best, best_score = (path, verdict), score
        return best

    def _flaw(self, path: Path, nodes: Sequence[etree._Element], seats: Sequence[Seat]) -> str | None:
        chosen = set(nodes)
        if not any(seat.node in chosen for seat in seats):
            return "misses the marked member"
        if rival := overlapped(path, self.others):
            return f"overlaps “{rival}”"
        if any(not chosen.isdisjoint(lineage(node)) for node in self._banned):
            return "takes a rejected record"
        if any(not chosen.isdisjoint(lineage(seat.node)[1:]) for seat in self.seats):
            return "takes an element around the marked member too"
        return None

    def _gain(self, nodes: tuple[etree._Element, ...], span: Span | None) -> float:
        if nodes not in self._gains:
            self._gains[nodes] = sum(self._run_worths(nodes, span) if span else map(self._worth, nodes))
        return self._gains[nodes]

    def _run_worths(self, nodes: Sequence[etree._Element], span: Span) -> Iterator[float]:
        for run in runs(nodes, span):
            element = run.element()
            at_home = any(worth(run.parent, 1, lineage(seat.node)[1]) > 0 for seat in self.seats)
            yield run_worth(run, max(likeness(seat.probes, element) for seat in self.seats)) if at_home else -0.5

    def _worth(self, node: etree._Element) -> float:
        if node not in self._worths:
            value = max(worth(node, likeness(seat.probes, node), seat.node) for seat in self.seats[:8])
            self._worths[node] = -1 if any(self._is_like_reject(node, banned) for banned in self._banned) else value
        return self._worths[node]

    def _is_like_reject(self, node: etree._Element, banned: etree._Element) -> bool:
        """One rejected advert stands for the others of its kind."""
        traits = self._traits(node)
        marked = {self._traits(seat.node) for seat in self.seats if same_home(seat.node, node)}
        return same_home(node, banned) and traits == self._traits(banned) and traits not in marked

    def _traits(self, node: etree._Element) -> object:
        heading = next(node.itersiblings(*_HEADINGS, preceding=True), None)
        rivals = {ancestor.getparent() for banned in self._banned for ancestor in lineage(banned)}
        list_node = node.getparent() if node.getparent() in rivals else None
        return stable_classes(node), frozenset(part_tests(node, self.display)), heading, list_node

    def _candidates(self, seat: Seat) -> Iterator[Path]:
        chain = segments.chain_to(seat.node, seat.scope.root)
        if not chain:
            yield Path()
            return
        heads = safest(self._set_paths(chain[:-1]))
        for rank, member in enumerate(safest(self._member_steps(seat))):
            anywhere = Path((member.steps[0]._replace(axis=DESCENDANT),), member.risk + 0.3, member.origin)
            if not seat.step or "position()" not in str(seat.step):
                yield anywhere.riskier(2.0 * (not self.display.tests(seat.node) or not member.steps[0].predicates))
            for head in heads[: 30 if rank < 3 else 4] + heads[-1:]:
                yield head.then(member)
            yield from (head.then(anywhere) for head in heads[:4] if head.steps and rank < 3)

    def _set_paths(self, chain: segments.Chain) -> Iterator[Path]:
        yield from candidates.node_paths(chain, self.display)
        if self._banned:
            for depth in range(len(chain))[-4:]:
                path = segments.attribute_path(chain, self.display)
                tests = [*_heading_tests(chain[depth]), Test(str(segments.position(chain[depth])), 1.5)]
                yield from (path.where(test, "text feature", depth).riskier(-path.risk / 2) for test in tests)

    def _member_steps(self, seat: Seat) -> Iterator[Path]:
        if seat.step:
            yield Path((seat.step,), 0.2, "bound of a run")
            return
        node = seat.node
        bare = Path((Step(name_of(node)),), 0.5, "low: attribute path")
        plain = [bare.where(test, "").riskier(-0.5) for test in self.display.tests(node)[:4] if "@id" not in test.xpath]
        yield from (*plain, bare)
        usual = plain[0] if plain and plain[0].risk < 1.5 else bare
        for probe in seat.probes[:4]:
            if probe.strict.steps:
                yield from (path.where(Test(probe.strict.xpath, 0.9), "has a field") for path in (usual, bare))
        kin = [sibling for sibling in lineage(node)[1] if self._worth(sibling) > 0] or [node]
        yield from (usual.where(test, "middle: big boundary") for test in segments.big_boundaries(kin[0], kin[-1]))
        for banned in self._banned:
            yield from (usual.where(test, "not rejected") for test in self._contrasts(node, banned))

    def _contrasts(self, node: etree._Element, banned: etree._Element) -> Iterator[Test]:
        """What is true of a record, and not of a rejected one."""
        ours, theirs = ({test.xpath: test for test in self.display.tests(each)} for each in (node, banned))
        yield from (Test(f"not({test})", 0.3 + theirs[test].risk) for test in theirs if test not in ours)
        own, foreign = (self._parts(each) for each in (node, banned))
        yield from (Test(f"not({part})", 1.0) for part in foreign if part not in own)
        yield from (Test(part, 1.2) for part in own if part not in foreign)
        yield from _heading_tests(node)
        kin = list(lineage(node)[1].iterchildren(str(node.tag)))
        if look_alike(node, banned) and banned in (kin[0], kin[-1]):
            yield Test("position()>1" if banned is kin[0] else "position()<last()", 2.5)

    def _parts(self, node: etree._Element) -> list[str]:
        steps = (segments.attribute_path([part], self.display).xpath for part in list(node.iterdescendants())[:60])
        return [f".//{step}" for step in dict.fromkeys(steps)]


def _heading_tests(node: segments.Node) -> Iterator[Test]:
    """The words of the heading that a list stands under."""
    before = (sibling for sibling in segments.siblings(node, preceding=True) if sibling.tag in _HEADINGS)
    own = () if not isinstance(node, etree._Element) else node.iterchildren(*_HEADINGS)
    for heading, axis in ((next(before, None), "preceding-sibling::"), (next(iter(own), None), "")):
        if heading is not None and (words := quoted(squeeze("".join(heading.itertext()))[:30])):
            yield Test(f"{axis}{name_of(heading)}[1][contains(normalize-space(),{words})]", 1.0)
