"""Choosing the rule for an atom: the first that does not overlap and that the pages bear out."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from wrappers.config.types import Selector, Value
from wrappers.learn.atoms.readings import Reader, Reading
from wrappers.learn.atoms.trials import WRONG, Case, Judge, Trial
from wrappers.learn.atoms.wording import Wording
from wrappers.learn.choices import Choice, Verdict
from wrappers.learn.display import Display
from wrappers.learn.examples import leaves
from wrappers.learn.field_names import is_headline, kind_in, speaks_of
from wrappers.learn.paths import Path, implies, overlapped
from wrappers.learn.scopes import Scope, text_of

_SOURCES = 3  # marked records that candidates are made from, in each round
_MOST_PATHS = 600
_MOST_FITTING = 150
_GREATEST_BONUS = 0.7  # by which a path's risk can fall below its reading's
_SPARE_MARGIN = 1.0
_MISSING_TWICE = 0.25  # a record in which the first rule finds nothing probably lacks the field


@dataclass(frozen=True)
class _Fit:
    """A rule that gives the value that it was made from."""

    path: Path
    value: Value
    verdict: Verdict
    trial: Trial

    @property
    def total(self) -> float:
        return self.verdict.risk + self.trial.doubt


@dataclass
class AtomLearner:
    judge: Judge
    display: Display
    others: Sequence[tuple[str, Path]]  # the narrowest rules of the other objects
    choice: Choice

    def learn(self, cases: Sequence[Case], unmarked: Sequence[Scope]) -> tuple[Value | None, list[Case]]:
        """A rule with its fallbacks, and the cases that it gets wrong."""
        # With few pages to go by, a rule is written for the pages that nobody has seen.
        is_blind = len(cases) + len(unmarked) < 4 and all(case.scope.is_page for case in cases)
        winners: list[_Fit] = []
        spares: list[_Fit] = []
        waiting = list(cases)
        while fits := self._fits(waiting, unmarked, _SPARE_MARGIN * is_blind):
            best = min(fits, key=lambda fit: fit.total)
            if winners and self.judge.tolerant and len(best.trial.right) < 2:
                break
            spares = self._spares(best, fits) if is_blind and not winners else []
            winners.append(best)
            waiting = best.trial.empty
            self.judge.missing = _MISSING_TWICE
            unmarked = [scope for scope in unmarked if not self.judge.runner.hits(best.value, scope)]
        settled = {case for fit in winners for case in fit.trial.right}
        failed = [case for case in cases if case not in settled and (case.marks or case not in waiting)]
        kept = [self._guarded(fit, cases) if is_blind else fit for fit in (*winners, *spares[:1])]
        self.choice.winners = [fit.verdict for fit in kept]
        return (replace(kept[0].value, fallbacks=tuple(fit.value for fit in kept[1:])) if kept else None), failed

    def _fits(self, cases: Sequence[Case], unmarked: Sequence[Scope], margin: float) -> list[_Fit]:
        """Candidates come in order of risk, so the search ends where risk alone outweighs the best one's total."""
        fits: list[_Fit] = []
        bound = math.inf
        for path, reading, source in self._candidates(cases, unmarked):
            if path.risk + reading.cuts[0].risk >= bound or len(fits) > _MOST_FITTING * (1 + (bound > WRONG)):
                break
            for cut in reading.cuts:
                if path.risk + cut.risk >= bound:
                    break
                value = Value(path.selector, omit=reading.omit, regex=cut.regex, split=cut.split)
                if flaw := self._flaw(path, value, source):
                    self.choice.verdicts.append(Verdict(_described(value), path.origin, path.risk + cut.risk, flaw))
                    continue
                risk = path.risk + cut.risk + self._crowding(path, value, source)
                fits.append(fit := self._fit(path, value, risk, cases, unmarked, bound))
                if fit.trial.strays and not value.regex:
                    fits.append(self._fit(path, _omitting(value, fit.trial.strays), risk + 0.3, cases, unmarked, bound))
                bound = min(bound, fit.total + margin, fits[-1].total + margin)
        return [fit for fit in fits if fit.trial.right]

    def _flaw(self, path: Path, value: Value, source: Case) -> str | None:
        # A cut can tell apart values that a path cannot.
        if not value.regex and (rival := overlapped(path, self.others)):
            return f"overlaps “{rival}”"
        is_wide = len(self.judge.runner.nodes(value.selector, source.scope)) > 12 * len(source.marks) + 12
        return "does not give just the marked value" if is_wide or self.judge.misfit(value, source) is None else None

    def _crowding(self, path: Path, value: Value, source: Case) -> float:
        """Of many like nodes, the marked one may be the first, or the only one that a cut fits, by chance."""
        nodes = self.judge.runner.nodes(replace(path, first_only=False).selector, source.scope)
        return min(0.2 * max(len(nodes) - len(source.marks), 0), 0.8) if path.first_only or value.regex else 0

    def _fit(
        self, path: Path, value: Value, risk: float, cases: Sequence[Case], unmarked: Sequence[Scope], bound: float
    ) -> _Fit:
        trial = self.judge.trial(value, cases, unmarked, bound - risk)
        self.choice.verdicts.append(Verdict(_described(value), path.origin, risk, trial.finding, trial.doubt))
        return _Fit(path, value, self.choice.verdicts[-1], trial)

    def _candidates(self, cases: Sequence[Case], unmarked: Sequence[Scope]) -> Iterator[tuple[Path, Reading, Case]]:
        """The least risky first. A reading's paths are made only when their turn may have come."""
        marked = [case for case in cases if case.marks]
        sources = marked if len(marked) <= _SOURCES else [marked[0], marked[len(marked) // 2], marked[-1]]
        order = count()
        queue: list[tuple[float, int, Path | None, Reading, Case]] = [
            (reading.risk + reading.cuts[0].risk - _GREATEST_BONUS, next(order), None, reading, case)
            for case in sources
            for reading in self._reader(case, cases, unmarked).readings()
        ]
        heapq.heapify(queue)
        seen: set[object] = set()
        while queue and len(seen) < _MOST_PATHS * len(sources):
            _, _, path, reading, case = heapq.heappop(queue)
            if path is None:
                for made in reading.paths():
                    heapq.heappush(queue, (made.risk + reading.cuts[0].risk, next(order), made, reading, case))
            elif (key := (path.xpath, reading.omit, reading.cuts)) not in seen:
                seen.add(key)
                yield path, reading, case

    def _reader(self, case: Case, cases: Sequence[Case], unmarked: Sequence[Scope]) -> Reader:
        peers = [*unmarked, *(other.scope for other in cases if other.scope is not case.scope)]
        wording = Wording((text_of(*leaf) for leaf in leaves(case.example.fields)), peers)
        return Reader(self.judge.name, case, self.display, self.judge.several, wording)

    def _spares(self, best: _Fit, fits: Sequence[_Fit]) -> list[_Fit]:
        """Rules that say what they read, and may still work on a page where the best one finds nothing."""

        def is_spare(fit: _Fit) -> bool:
            path, name = fit.path, self.judge.name
            is_telling = speaks_of(name, path.literals) or (is_headline(name) and "h1" in path.names)
            is_other = not set(best.path.literals.split()) <= set(path.literals.split()) or "node()" in path.names
            is_sound = fit.trial.doubt <= best.trial.doubt and fit.total < best.total + _SPARE_MARGIN
            is_new = is_other and not implies(path, best.path) and path.steps != best.path.steps
            return is_telling and is_sound and is_new and not (path.first_only or path.is_placed)

        return sorted(filter(is_spare, fits), key=lambda fit: fit.total)

    def _guarded(self, fit: _Fit, cases: Sequence[Case]) -> _Fit:
        """A page has one heading or price of its own, and another page may show others' below it."""
        name, path = self.judge.name, fit.path
        kinds = {kind_in(name, text_of(name, mark)) for case in cases for mark in case.marks}
        is_sole = not self.judge.several and (is_headline(name) or "h1" in path.names or "text" not in kinds)
        is_loose = not (path.first_only or fit.value.regex or "label" in path.origin or "@id=" in path.xpath)
        value = replace(fit.value, selector=replace(path, first_only=True).selector)
        if is_sole and is_loose and all(self.judge.misfit(value, case) is not None for case in fit.trial.right):
            return replace(fit, value=value, verdict=replace(fit.verdict, rule=_described(value)))
        return fit


def _omitting(value: Value, strays: set[str]) -> Value:
    names = {*strays, *(value.omit.expression.split(", ") if value.omit else ())}
    return replace(value, omit=Selector("css", ", ".join(sorted(names))))


def _described(value: Value) -> str:
    parts = {"omit": value.omit and value.omit.expression, "regex": value.regex, "split": value.split}
    return " ".join([str(value.selector), *(f'{name}="{text}"' for name, text in parts.items() if text)])
