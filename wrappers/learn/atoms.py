"""Choosing the rule for an atom, or for a set of atoms: the first that does not overlap and that the pages bear out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from wrappers.config.types import Selector, Value
from wrappers.extract.selectors import Node, select
from wrappers.extract.values import ADDRESS_FIELDS, finished, read_node
from wrappers.learn.choices import Choice, Verdict
from wrappers.learn.display import Display
from wrappers.learn.evidence import Expectation, Found
from wrappers.learn.examples import Mark
from wrappers.learn.kinds import letters
from wrappers.learn.paths import Path, overlapped
from wrappers.learn.readings import Reader, Reading
from wrappers.learn.scopes import Scope, text_of

_SOURCES = 3  # marked records that candidates are made from, in each round
_MOST_PATHS = 700
_MOST_FITTING = 150
_WRONG, _UNMARKED, _LEFT_FOR_FALLBACK, _MORE_THAN_MARKED = 1000.0, 8.0, 3.0, 2.5


@dataclass(frozen=True)
class Case:
    """One field in one marked record. No marks say that the record lacks it."""

    scope: Scope
    marks: Sequence[Mark]
    partial: bool
    where: str


@dataclass
class _Trial:
    value: Value
    verdict: Verdict
    total: float
    right: list[Case]
    empty: list[Case]


@dataclass
class AtomLearner:
    name: str
    several: bool
    display: Display
    others: Sequence[tuple[str, Path]]  # the narrowest rules of the other objects
    taken: dict[Scope, set[str]]  # what other fields read in the unmarked records
    tolerant: bool
    choice: Choice
    _texts: dict[tuple[Selector | None, Selector | None, Scope], Found] = field(default_factory=dict)

    def learn(self, cases: Sequence[Case], unmarked: Sequence[Scope]) -> tuple[Value | None, list[Case]]:
        """A rule with its fallbacks, and the cases that it gets wrong."""
        values: list[Value] = []
        settled: list[Case] = []
        waiting = list(cases)
        while any(case.marks for case in waiting) and (trial := self._best(waiting, unmarked)):
            if values and self.tolerant and len(trial.right) < 2:
                break
            values.append(trial.value)
            self.choice.winners.append(trial.verdict)
            settled += trial.right
            waiting = trial.empty
            unmarked = [scope for scope in unmarked if not self._run(trial.value, scope).values]
        failed = [case for case in cases if case not in settled and (case.marks or case not in waiting)]
        return (replace(values[0], fallbacks=tuple(values[1:])) if values else None), failed

    def _best(self, cases: Sequence[Case], unmarked: Sequence[Scope]) -> _Trial | None:
        best: _Trial | None = None
        fitting = 0
        for path, reading, source in self._candidates(cases):
            bound = best.total if best else math.inf
            if path.risk + reading.cuts[0].risk >= bound or fitting > _MOST_FITTING:
                break
            whole = Value(path.selector, omit=reading.omit)
            if not self._may_hold(whole, source):
                continue
            rival = overlapped(path, self.others)
            for cut in reading.cuts:
                value, risk = replace(whole, regex=cut.regex, split=cut.split), path.risk + cut.risk
                if risk >= bound:
                    break
                verdict = Verdict(_described(value), path.origin, risk, f"overlaps “{rival}”")
                # A cut can tell apart values that a path cannot.
                if (cut.regex or not rival) and self._misfit(value, source) is None:
                    verdict = replace(verdict, finding="does not give just the marked value")
                elif cut.regex or not rival:
                    trial = self._try(value, verdict, cases, unmarked, bound)
                    verdict, fitting = trial.verdict, fitting + 1
                    if trial.total < bound:
                        best, bound = trial, trial.total
                self.choice.verdicts.append(verdict)
        return best

    def _candidates(self, cases: Sequence[Case]) -> Iterator[tuple[Path, Reading, Case]]:
        marked = [case for case in cases if case.marks]
        sources = marked if len(marked) <= _SOURCES else [marked[0], marked[len(marked) // 2], marked[-1]]
        found = [
            (path, reading, case)
            for case in sources
            for reading in Reader(self.name, case.marks, case.scope, self.display, self.several).readings()
            for path in reading.paths
            if reading.cuts
        ]
        found.sort(key=lambda entry: entry[0].risk + entry[1].cuts[0].risk)
        seen: set[object] = set()
        for path, reading, case in found:
            key = (path.xpath, reading.omit, tuple(reading.cuts))
            if key not in seen and len(seen) < _MOST_PATHS * len(sources):
                seen.add(key)
                yield path, reading, case

    def _may_hold(self, whole: Value, case: Case) -> bool:
        """Spares the cuts of a path that selects half the page."""
        return 0 < len(self._selected(whole, case.scope)) <= 12 * len(case.marks) + 12

    def _selected(self, value: Value, scope: Scope) -> Sequence[Node]:
        return (select(value.selector, scope.root) or []) if value.selector else []

    def _run(self, value: Value, scope: Scope) -> Found:
        key = (value.selector, value.omit, scope)
        if key not in self._texts:
            pairs = [(node, read_node(node, self.name, value.omit)) for node in self._selected(value, scope)]
            self._texts[key] = Found([node for node, text in pairs if text], [text for _, text in pairs if text])
        read = self._texts[key]
        return Found(read.nodes, finished(value, scope.root, list(read.values)))

    def _misfit(self, value: Value, case: Case) -> float | None:
        """How far the rule is from giving just what is marked. None if it gives something else."""
        got, wanted = self._run(value, case.scope).values, [text_of(self.name, mark) for mark in case.marks]
        keys, wanted_keys = self._keys(got, case), self._keys(wanted, case)
        if keys == wanted_keys or (self.several and sorted(keys) == sorted(wanted_keys)):
            return 0.4 * (len(got) > len(wanted))
        if self.several and set(wanted_keys) < set(keys) and self._are_peers(value, case):
            return 0 if case.partial else _MORE_THAN_MARKED
        return None

    def _are_peers(self, value: Value, case: Case) -> bool:
        found = self._run(value, case.scope)
        expectation = Expectation(self.name, [Found(found.nodes[:1], found.values[:1])], True, bool(value.regex))
        return not value.regex and expectation.doubt(found, ()) == 0

    def _keys(self, values: Sequence[str], case: Case) -> list[str]:
        key = case.scope.page.resolve if self.name in ADDRESS_FIELDS else letters
        return list(dict.fromkeys(key(value) or value for value in values))

    def _try(
        self, value: Value, verdict: Verdict, cases: Sequence[Case], unmarked: Sequence[Scope], bound: float
    ) -> _Trial:
        right, empty, doubt = [], [], 0.0
        for rank, case in enumerate(cases):
            if not self._run(value, case.scope).values:
                empty.append(case)
                doubt += _LEFT_FOR_FALLBACK * bool(case.marks)
            elif not case.marks:
                doubt += _UNMARKED
            elif (misfit := self._misfit(value, case)) is not None:
                right.append(case)
                doubt += misfit
            else:
                # Where examples cannot all be met, the earlier ones are.
                doubt += 1.5 * _LEFT_FOR_FALLBACK if self.tolerant else _WRONG * (1 + 1 / (rank + 1))
        finding = f"right in {len(right)} of {sum(bool(case.marks) for case in cases)} marked"
        if verdict.risk + doubt < bound and unmarked:
            doubt += self._evidence(value, right, unmarked, bound - verdict.risk - doubt)
            if verdict.risk + doubt < bound:
                filled = sum(bool(self._run(value, scope).values) for scope in unmarked)
                finding += f", found in {filled} of {len(unmarked)} unmarked"
        return _Trial(value, replace(verdict, finding=finding, doubt=doubt), verdict.risk + doubt, right, empty)

    def _evidence(self, value: Value, right: Sequence[Case], unmarked: Sequence[Scope], bound: float) -> float:
        marked = [self._run(value, case.scope) for case in right]
        expectation = Expectation(self.name, marked, self.several, bool(value.regex))
        weight, doubt = max(1.0, min(10 / len(unmarked), 3)), 0.0
        seen = {tuple(found.values) for found in marked}
        for scope in unmarked:
            found = self._run(value, scope)
            seen.add(tuple(found.values))
            if (doubt := doubt + weight * expectation.doubt(found, self.taken.get(scope, ()))) >= bound:
                break
        return doubt + 2.0 * (len(seen) == 1)  # what never changes is more likely a label than a value


def _described(value: Value) -> str:
    parts = {"omit": value.omit and value.omit.expression, "regex": value.regex, "split": value.split}
    return " ".join([str(value.selector), *(f'{name}="{text}"' for name, text in parts.items() if text)])
