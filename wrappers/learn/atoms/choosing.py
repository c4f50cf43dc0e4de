"""Choosing the rule for an atom: the first that does not overlap and that the pages bear out."""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from wrappers.config.types import Selector, Value
from wrappers.learn.atoms.cuts import Cut
from wrappers.learn.atoms.readings import Reader, Reading
from wrappers.learn.atoms.trials import RARE, WRONG, Case, Fit, Judge, described
from wrappers.learn.atoms.unseen import SPARE_MARGIN, guarded, spare_rules
from wrappers.learn.atoms.wording import Wording
from wrappers.learn.choices import Choice, Verdict
from wrappers.learn.display import Display
from wrappers.learn.examples import leaves
from wrappers.learn.paths import Path, overlapped
from wrappers.learn.scopes import Scope, text_of

_SOURCES = 3  # marked records that candidates are made from, in each round
_MOST_PATHS = 600
_MOST_FITTING = 100
_GREATEST_BONUS = 0.5  # by which a path's risk can fall below its reading's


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
        winners: list[Fit] = []
        spares: list[Fit] = []
        waiting = list(cases)
        while fits := self._fits(waiting, unmarked, SPARE_MARGIN * is_blind):
            best = min(fits, key=lambda fit: fit.total)
            if winners and self.judge.tolerant and len(best.trial.right) < 2:
                break
            spares = spare_rules(self.judge, best, fits) if is_blind and not winners else []
            winners.append(best)
            waiting = best.trial.empty
            self.judge.missing = RARE  # where the first rule finds nothing
            unmarked = [scope for scope in unmarked if not self.judge.runner.hits(best.value, scope)]
        settled = {case for fit in winners for case in fit.trial.right}
        failed = [case for case in cases if case not in settled and (case.marks or case not in waiting)]
        kept = [guarded(self.judge, fit) if is_blind else fit for fit in (*winners, *spares[:1])]
        self.choice.winners = [fit.verdict for fit in kept]
        return (replace(kept[0].value, fallbacks=tuple(fit.value for fit in kept[1:])) if kept else None), failed

    def _fits(self, cases: Sequence[Case], unmarked: Sequence[Scope], margin: float) -> list[Fit]:
        """Candidates come in order of risk, so the search ends where risk alone outweighs the best one's total."""
        fits: list[Fit] = []
        bound = math.inf

        def current_bound() -> float:
            return bound

        for path, reading, source in self._candidates(cases, unmarked, current_bound):
            if len(fits) > _MOST_FITTING * (1 + (bound > WRONG)):
                break
            for cut in reading.cuts:
                if path.risk + cut.risk >= bound:
                    break
                if not reading.gives_value(cut):
                    continue
                value = Value(path.selector, omit=reading.omit, regex=cut.regex, split=cut.split)
                if flaw := self._flaw(path, value, source):
                    self.choice.verdicts.append(Verdict(described(value), path.origin, path.risk + cut.risk, flaw))
                    continue
                risk = path.risk + cut.risk + self._crowding(path, cut, source)
                fits.append(fit := self._fit(path, value, risk, cases, unmarked, bound))
                if fit.trial.strays:
                    fits.append(self._fit(path, _omitting(value, fit.trial.strays), risk + 0.3, cases, unmarked, bound))
                bound = min(bound, fit.total + margin, fits[-1].total + margin)
        return [fit for fit in fits if fit.trial.right]

    def _flaw(self, path: Path, value: Value, source: Case) -> str | None:
        # A cut can tell apart values that a path cannot.
        if not value.regex and (rival := overlapped(path, self.others)):
            return f"overlaps “{rival}”"
        is_wide = len(self.judge.runner.nodes(value.selector, source.scope)) > 12 * len(source.marks) + 12
        return "does not give just the marked value" if is_wide or self.judge.misfit(value, source) is None else None

    def _crowding(self, path: Path, cut: Cut, source: Case) -> float:
        """Of many like nodes, the marked one may be the first, or the only one that a cut fits, by chance."""
        nodes = self.judge.runner.nodes(replace(path, first_only=False).selector, source.scope)
        are_columns = all(getattr(node, "tag", None) == "td" for node in nodes)  # their places tell more than looks
        is_by_chance = path.first_only or (cut.regex and (are_columns or not cut.is_whole))
        return min(0.2 * max(len(nodes) - len(source.marks), 0), 0.8) if is_by_chance else 0

    def _fit(
        self, path: Path, value: Value, risk: float, cases: Sequence[Case], unmarked: Sequence[Scope], bound: float
    ) -> Fit:
        trial = self.judge.trial(value, cases, unmarked, bound - risk)
        self.choice.verdicts.append(Verdict(described(value), path.origin, risk, trial.finding, trial.doubt))
        return Fit(path, value, self.choice.verdicts[-1], trial)

    def _candidates(
        self, cases: Sequence[Case], unmarked: Sequence[Scope], bound: Callable[[], float]
    ) -> Iterator[tuple[Path, Reading, Case]]:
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
        while queue and queue[0][0] < bound() and len(seen) < _MOST_PATHS * len(sources):
            _, _, path, reading, case = heapq.heappop(queue)
            if path is None:
                for made in reading.paths() if any(map(reading.gives_value, reading.cuts)) else ():
                    heapq.heappush(queue, (made.risk + reading.cuts[0].risk, next(order), made, reading, case))
            elif (key := (path.xpath, reading.omit, reading.cuts)) not in seen:
                seen.add(key)
                yield path, reading, case
        self._note_untried([replace(path, risk=risk) for risk, _, path, _, _ in sorted(queue) if path])

    def _note_untried(self, paths: Sequence[Path]) -> None:
        for level in ("low:", "middle:", "high:"):
            if path := next((path for path in paths if level in path.origin), None):
                finding = "not tried, as it is riskier"
                self.choice.verdicts.append(Verdict(str(path.selector), path.origin, path.risk, finding))

    def _reader(self, case: Case, cases: Sequence[Case], unmarked: Sequence[Scope]) -> Reader:
        peers = [*unmarked, *(other.scope for other in cases if other.scope is not case.scope)]
        wording = Wording((text_of(*leaf) for leaf in leaves(case.example.fields)), peers)
        return Reader(self.judge.name, case, self.display, self.judge.several, wording)


def _omitting(value: Value, strays: set[str]) -> Value:
    names = {*strays, *(value.omit.expression.split(", ") if value.omit else ())}
    return replace(value, omit=Selector("css", ", ".join(sorted(names))))
