"""The record of a decision: which rules were tried for an object, and what became of each."""

from collections.abc import Iterator
from dataclasses import dataclass, field

LEGEND = (
    "Of the rules that give the marked values and overlap no other object's, the least risk + doubt wins.\n"
    "Risk is how brittle a rule's form is; doubt is how badly the other records bear it out."
)
_SHOWN = 4


@dataclass(frozen=True)
class Verdict:
    rule: str
    origin: str
    risk: float
    finding: str
    doubt: float | None = None  # None where the rule was ruled out


@dataclass
class Choice:
    name: str  # such as record/format/price
    winners: list[Verdict] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        """The winners, the best of the rules that also fit, and the safest of those that were ruled out."""
        yield f"{self.name}: {len(self.verdicts)} candidates" + ("" if self.winners else ", and none is safe")
        others = [verdict for verdict in dict.fromkeys(self.verdicts) if verdict not in self.winners]
        fitting = sorted((v for v in others if v.doubt is not None), key=lambda v: v.risk + (v.doubt or 0))
        unfit = sorted((v for v in others if v.doubt is None), key=lambda v: v.risk)
        for word, verdicts in (("chosen", self.winners), ("fits", fitting[:_SHOWN]), ("out", unfit[:_SHOWN])):
            for verdict in verdicts:
                doubt = "" if verdict.doubt is None else f" + doubt {verdict.doubt:.2f}"
                yield f"  {word:<7}{verdict.rule}"
                yield f"{'':11}{verdict.origin or 'the node itself'}; risk {verdict.risk:.2f}{doubt}; {verdict.finding}"
