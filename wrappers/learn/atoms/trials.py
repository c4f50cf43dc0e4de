"""Trying one rule on the marked records, and then on the unmarked ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wrappers.config.types import Value
from wrappers.extract.values import ADDRESS_FIELDS
from wrappers.learn.atoms.evidence import Expectation
from wrappers.learn.atoms.hits import Hit, Runner
from wrappers.learn.atoms.wording import Wording
from wrappers.learn.choices import Verdict
from wrappers.learn.examples import Example, Mark
from wrappers.learn.kinds import letters
from wrappers.learn.paths import Path
from wrappers.learn.scopes import Scope, text_of

WRONG = 1000.0
RARE = 0.25  # the doubt for a record that probably lacks the field
_UNMARKED, _LEFT_FOR_FALLBACK, _MORE_THAN_MARKED, _UNCHANGING = 8.0, 3.0, 2.5, 2.0


@dataclass(frozen=True, eq=False)
class Case:
    """One field in one marked record. No marks say that the record lacks it."""

    scope: Scope
    marks: Sequence[Mark]
    partial: bool
    example: Example


@dataclass
class Trial:
    doubt: float = 0
    finding: str = ""
    right: list[Case] = field(default_factory=list)
    empty: list[Case] = field(default_factory=list)
    strays: set[str] = field(default_factory=set)  # parts of unmarked values that had better be left out


@dataclass(frozen=True)
class Fit:
    """A rule that gives the value that it was made from."""

    path: Path
    value: Value
    verdict: Verdict
    trial: Trial

    @property
    def total(self) -> float:
        return self.verdict.risk + self.trial.doubt


def described(value: Value) -> str:
    parts = {"omit": value.omit and value.omit.expression, "regex": value.regex, "split": value.split}
    return " ".join([str(value.selector), *(f'{name}="{text}"' for name, text in parts.items() if text)])


@dataclass
class Judge:
    name: str
    several: bool
    tolerant: bool
    taken: dict[Scope, set[str]]  # what other fields read in the unmarked records
    runner: Runner
    wording: Wording
    missing: float = 1.0  # a doubt below this says that a value is better than none
    _misfits: dict[tuple[Case, tuple[Hit, ...]], float | None] = field(default_factory=dict)
    _expectations: dict[tuple[tuple[Hit, ...], ...], Expectation] = field(default_factory=dict)

    def misfit(self, value: Value, case: Case) -> float | None:
        """How far the rule is from giving just what is marked. None if it gives something else."""
        hits = tuple(self.runner.hits(value, case.scope))
        if (case, hits) not in self._misfits:
            self._misfits[case, hits] = self._misfit(hits, case)
        return self._misfits[case, hits]

    def _misfit(self, hits: Sequence[Hit], case: Case) -> float | None:
        got = self._keys([hit.value for hit in hits], case)
        wanted = self._keys([text_of(self.name, mark) for mark in case.marks], case)
        if got == wanted or (self.several and sorted(got) == sorted(wanted)):
            spelled = {text_of(self.name, mark) for mark in case.marks}
            return 0.4 * (len(hits) > len(case.marks)) + 0.6 * any(h.is_cut and h.value not in spelled for h in hits)
        if self.several and set(wanted) < set(got) and self._are_peers(hits):
            return 0 if case.partial else _MORE_THAN_MARKED
        return None

    def _are_peers(self, hits: Sequence[Hit]) -> bool:
        return (
            not any(hit.is_cut for hit in hits)
            and Expectation(self.name, [hits[:1]], True, self.wording).doubt(hits, ()) == 0
        )

    def _keys(self, values: Sequence[str], case: Case) -> list[str]:
        key = case.scope.page.resolve if self.name in ADDRESS_FIELDS else letters
        return list(dict.fromkeys(key(value) or value for value in values))

    def trial(self, value: Value, cases: Sequence[Case], unmarked: Sequence[Scope], bound: float) -> Trial:
        """It stops looking once the doubt has reached the bound."""
        trial = Trial()
        for rank, case in enumerate(cases):
            if not self.runner.hits(value, case.scope):
                trial.empty.append(case)
                trial.doubt += _LEFT_FOR_FALLBACK * bool(case.marks)
            elif not case.marks:
                trial.doubt += _UNMARKED
            elif (misfit := self.misfit(value, case)) is not None:
                trial.right.append(case)
                trial.doubt += misfit
            else:
                # Where examples cannot all be met, the earlier ones are.
                trial.doubt += 1.5 * _LEFT_FOR_FALLBACK if self.tolerant else WRONG * (1 + 1 / (rank + 1))
        trial.finding = f"right in {len(trial.right)} of {sum(bool(case.marks) for case in cases)} marked"
        if trial.right and trial.doubt < bound:
            self._weigh(trial, value, unmarked, bound)
        return trial

    def _weigh(self, trial: Trial, value: Value, unmarked: Sequence[Scope], bound: float) -> None:
        marked = tuple(tuple(self.runner.hits(value, case.scope)) for case in trial.right)
        if marked not in self._expectations:
            self._expectations[marked] = Expectation(self.name, marked, self.several, self.wording)
        expectation = self._expectations[marked]
        weight, filled = max(1.0, min(10 / max(len(unmarked), 1), 3)), 0
        seen = {tuple(hit.value for hit in hits) for hits in marked}
        for scope in unmarked:
            hits = self.runner.hits(value, scope)
            seen.add(tuple(hit.value for hit in hits))
            filled += bool(hits)
            trial.strays.update(name for hit in hits[:8] for name in expectation.strays(hit))
            trial.doubt += weight * (expectation.doubt(hits, self.taken.get(scope, ())) if hits else self.missing)
            # Strays can be left out, and then the rule is tried again; so it is worth seeing them all.
            if trial.doubt >= bound * (1 + 2 * bool(trial.strays)) + 20 * bool(trial.strays):
                trial.finding += ", but the unmarked bear it out less"
                return
        # What never changes is more likely a label than a value.
        trial.doubt += _UNCHANGING * (len(seen) == 1 and len(unmarked) + len(marked) > 2)
        trial.finding += f", found in {filled} of {len(unmarked)} unmarked" * bool(unmarked)
