"""Choosing the rule for members: the one that takes most nodes like the marked ones, and fewest others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from lxml import etree

from wrappers.config.types import Selector, Span
from wrappers.extract.runs import Run, runs
from wrappers.extract.selectors import select
from wrappers.learn.candidates import levels, segments
from wrappers.learn.choices import Choice, Verdict
from wrappers.learn.display import Display, name_of
from wrappers.learn.examples import Example
from wrappers.learn.lesson import Marked
from wrappers.learn.members.containers import containers
from wrappers.learn.members.likeness import estimated, likeness, worth
from wrappers.learn.members.rejects import Reject, heading_tests
from wrappers.learn.members.seats import Seat
from wrappers.learn.members.spans import run_worth
from wrappers.learn.paths import DESCENDANT, Path, Step, Test, overlapped, safest
from wrappers.learn.scopes import Scope, lineage

_MOST_PATHS = 400
_FEW = 30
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
    avoided: list[Example] = field(default_factory=list)  # the rejects that the path leaves out
    _rejects: list[Reject] = field(default_factory=list)
    _worths: dict[etree._Element, float] = field(default_factory=dict)
    _gains: dict[tuple[etree._Element, ...], float] = field(default_factory=dict)

    def learn(self, rejects: Sequence[Marked]) -> MemberRule | None:
        span = next((seat.span for seat in self.seats), None)
        rule = self._cover(span)
        # A rule that avoids one false record may take in another that was rejected before.
        for _ in rejects:
            caught = [(node, each) for each in rejects if rule and (node := self._caught(rule, each)) is not None]
            if not caught:
                break
            marked = [seat.node for seat in self.seats]
            self._rejects += [Reject(node, each.example, marked, self.display) for node, each in caught]
            self._worths, self._gains, self.choice.verdicts = {}, {}, []
            rule = self._cover(span) or rule
        taken = {node for parent in self.parents for node in (rule and select(rule.selector, parent.root)) or ()}
        self.avoided = [known.example for known in self._rejects if known.node not in taken]
        return rule

    def _caught(self, rule: MemberRule, reject: Marked) -> etree._Element | None:
        """The member that is meant by a reject. Of two with the same values, it is the one less like a record."""
        members = set(select(rule.selector, reject.scope.root) or ()) - {seat.node for seat in self.seats}
        holders = [node for inner, _ in containers(reject.marks, reject.scope) for node in lineage(inner)]
        if rule.span:  # a bound that is left out would join its run to the one before; so only whole lists are
            homes = {seat.node.getparent() for seat in self.seats}
            holders = [node for node in members if node.getparent() in set(holders) - homes]
        if any(known.node in holders for known in self._rejects):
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
            nodes = self._selected(path)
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
        if any(not chosen.isdisjoint(lineage(seat.node)[1:]) for seat in self.seats):
            return "takes an element around the marked member too"
        return None

    def _gain(self, nodes: tuple[etree._Element, ...], span: Span | None) -> float:
        if nodes not in self._gains:
            self._gains[nodes] = (
                estimated(list(runs(nodes, span)), self._run_worth) if span else sum(map(self._worth, nodes))
            )
        return self._gains[nodes]

    def _run_worth(self, run: Run) -> float:
        at_home = any(worth(run.parent, 1, lineage(seat.node)[1]) > 0 for seat in self.seats)
        if not at_home or any(reject.node.getparent() is run.parent for reject in self._rejects):
            return -0.5
        return max(run_worth(run, seat.probes) for seat in self.seats[:3])

    def _worth(self, node: etree._Element) -> float:
        if node not in self._worths:
            value = max(_worth_beside(seat, node) for seat in self.seats[:8])
            self._worths[node] = -1.5 if any(reject.stands_for(node) for reject in self._rejects) else value
        return self._worths[node]

    def _candidates(self, seat: Seat) -> Iterator[Path]:
        chain = segments.chain_to(seat.node, seat.scope.root)
        if not chain:
            yield Path()
            return
        heads = self._distinct(safest(self._set_paths(chain[:-1])))
        # libxml2 takes quadratic time to join the descendants of many nodes.
        few = [head for head in heads[:3] if head.steps and len(self._selected(head)) <= _FEW * len(self.parents)]
        for rank, member in enumerate(safest(self._member_steps(seat))):
            anywhere = Path((member.steps[0]._replace(axis=DESCENDANT),), member.risk + 0.3, member.origin)
            if not seat.step or "position()" not in str(seat.step):
                yield anywhere.riskier(2.0 * (not self.display.tests(seat.node) or not member.steps[0].predicates))
            for head in heads[: 20 if rank < 3 else 3] + heads[-1:]:
                yield head.then(member)
            yield from (head.then(anywhere) for head in few if rank < 3)

    def _distinct(self, paths: Sequence[Path]) -> list[Path]:
        """Of the paths that select the same nodes, the first."""
        firsts: dict[tuple[etree._Element, ...], Path] = {}
        for path in paths:
            firsts.setdefault(self._selected(path), path)
        return list(firsts.values())

    def _selected(self, path: Path) -> tuple[etree._Element, ...]:
        return tuple(node for parent in self.parents for node in select(path.selector, parent.root) or ())

    def _set_paths(self, chain: segments.Chain) -> Iterator[Path]:
        yield from levels.node_paths(chain, self.display)
        if self._rejects:
            for depth in range(len(chain))[-4:]:
                path = segments.attribute_path(chain, self.display)
                tests = [*heading_tests(chain[depth]), Test(str(segments.position(chain[depth])), 1.5)]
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
        kin = [other for other in lineage(node)[1] if other.tag == node.tag and self._worth(other) > 0] or [node]
        yield from (usual.where(test, "middle: big boundary") for test in segments.big_boundaries(kin[0], kin[-1]))
        for reject in self._rejects:
            yield from (usual.where(test, "not rejected") for test in reject.contrasts(node))


def _worth_beside(seat: Seat, node: etree._Element) -> float:
    """Most nodes stand where no likeness would make them records, and need no closer look."""
    at_best = worth(node, 1, seat.node)
    return at_best - 0.3 if at_best < 0 else worth(node, likeness(seat.probes, node), seat.node)
