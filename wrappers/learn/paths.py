"""A rule as one path with predicates, and the paper's two relations between rules: implication and overlap."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wrappers.config.types import Selector

DESCENDANT = "//"
FOLLOWING = "following-sibling::"


class Test(NamedTuple):
    """A predicate, and how likely it is to fail on another record or page."""

    xpath: str
    risk: float


class Step(NamedTuple):
    name: str  # an element's, `text()` or `@attribute`
    predicates: tuple[str, ...] = ()
    axis: str = ""

    def __str__(self) -> str:
        return self.axis + self.name + "".join(f"[{predicate}]" for predicate in self.predicates)

    def where(self, *predicates: str) -> "Step":
        return Step(self.name, self.predicates + predicates, self.axis)


@dataclass(frozen=True)
class Path:
    """Steps from the node of the parent object."""

    steps: tuple[Step, ...] = ()
    risk: float = 0
    origin: str = ""  # the level and the segments that it was made of
    first_only: bool = False

    @cached_property
    def xpath(self) -> str:
        text = "".join(("" if step.axis == DESCENDANT else "/") + str(step) for step in self.steps)
        text = f".{text}".removeprefix("./") if not text.startswith(DESCENDANT) else f".{text}"
        return f"({text})[1]" if self.first_only else text

    @property
    def selector(self) -> Selector:
        return Selector("xpath", self.xpath)

    @property
    def names(self) -> list[str]:
        return [step.name for step in self.steps]

    @property
    def literals(self) -> list[str]:
        """The classes and labels that the last steps ask for."""
        return " ".join(test for step in self.steps[-3:] for test in step.predicates).split("'")[1::2]

    @property
    def is_placed(self) -> bool:
        """Whether it counts its way to a node."""
        tests = (test for step in self.steps if step.axis != FOLLOWING for test in step.predicates)
        return any(test.isdecimal() or test == "last()" for test in tests)

    def then(self, tail: "Path") -> "Path":
        return Path(self.steps + tail.steps, self.risk + tail.risk, ", ".join(filter(None, (self.origin, tail.origin))))

    def where(self, test: Test, segment: str, index: int = -1) -> "Path":
        steps = list(self.steps)
        steps[index] = steps[index].where(test.xpath)
        return Path(tuple(steps), self.risk + test.risk, f"{self.origin}, {segment}".strip(", "))

    def riskier(self, risk: float) -> "Path":
        return Path(self.steps, self.risk + risk, self.origin, self.first_only)


def implies(narrow: Path, wide: Path) -> bool:
    """Whether `wide` selects all that `narrow` does: the same names, and at no step a predicate that `narrow` lacks."""
    return not wide.first_only and _follows(narrow.steps, wide.steps)


def _follows(narrow: tuple[Step, ...], wide: tuple[Step, ...]) -> bool:
    if not wide or not narrow:
        return not wide and not narrow
    step = wide[0]
    starts = range(len(narrow)) if step.axis == DESCENDANT else [0] if step.axis == narrow[0].axis else []
    return any(
        narrow[at].name == step.name
        and set(step.predicates) <= set(narrow[at].predicates)
        and _follows(narrow[at + 1 :], wide[1:])
        for at in starts
    )


def overlapped(rule: Path, others: Iterable[tuple[str, Path]]) -> str | None:
    """The name of another object whose nodes the rule would catch too."""
    return next((name for name, other in others if implies(other, rule)), None)


def safest(paths: Iterable[Path]) -> list[Path]:
    """Each path once, the least risky first."""
    unique: dict[object, Path] = {}
    for path in sorted(paths, key=lambda path: path.risk):
        unique.setdefault((path.steps, path.first_only), path)
    return list(unique.values())


def quoted(text: str) -> str | None:
    """An XPath string. None for the rare text that XPath, XML or XQuery could not hold as it stands."""
    if "&" in text or not text.replace("\xa0", " ").replace("\u3000", " ").isprintable():
        return None
    return f"'{text}'" if "'" not in text else f'"{text}"' if '"' not in text else None
