"""What the steps of one learning share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wrappers.learn.candidates import segments
from wrappers.learn.choices import Choice
from wrappers.learn.display import Display
from wrappers.learn.examples import Example, Marks, leaves
from wrappers.learn.kinds import letters
from wrappers.learn.paths import Path
from wrappers.learn.places import best_places
from wrappers.learn.scopes import Scope, text_of


@dataclass(frozen=True)
class Marked:
    """A marked tuple, and the node that it is to be found in."""

    scope: Scope
    marks: Marks
    example: Example
    has_lost: bool = False  # some of the example's values are gone from the page

    @property
    def is_whole(self) -> bool:
        """Whether it lacks the fields that it does not mark."""
        return not (self.example.partial or self.has_lost)

    def within(self, scope: Scope) -> "Marked":
        """With only the values that stand in this scope."""
        present = _present(self.marks, scope)
        return Marked(scope, present, self.example, self.has_lost or present.keys() != self.marks.keys())


def _present(marks: Marks, scope: Scope) -> Marks:
    kept = {}
    for name, values in marks.items():
        found = (_present(v, scope) if isinstance(v, Mapping) else scope.find(name, v) and v for v in values)
        if left := [value for value in found if value]:
            kept[name] = left
    return kept


@dataclass
class Lesson:
    display: Display
    tolerant: bool
    warnings: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    avoided: list[Example] = field(default_factory=list)  # rejects that a path leaves out

    def choice(self, name: str) -> Choice:
        self.choices.append(Choice(name))
        return self.choices[-1]

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def rivals(self, name: str, marked: Sequence[Marked]) -> list[tuple[str, Path]]:
        """The narrowest rules of the other atoms, where it is certain which node is theirs."""
        rivals = []
        for record in marked[:8]:
            own = {letters(text_of(*leaf)) for leaf in leaves({name: record.marks.get(name, ())})}
            for other, values in record.marks.items():
                if other == name or isinstance(mark := values[0], Mapping) or letters(text_of(other, mark)) in own:
                    continue
                places = [place for place in best_places(other, mark, record.scope) if place.whole]
                if len(places) == 1 and not places[0].attribute and not len(places[0].element):
                    chain = segments.chain_to(places[0].element, record.scope.root)
                    rivals.append((other, segments.narrowest_path(chain, self.display)))
        return rivals
