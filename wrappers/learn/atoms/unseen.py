"""With only a page or two to go by, a rule is made ready for the pages that nobody has seen."""

from collections.abc import Sequence
from dataclasses import replace

from wrappers.learn.atoms.trials import Fit, Judge, described
from wrappers.learn.field_names import is_headline, kind_in, speaks_of
from wrappers.learn.kinds import letters
from wrappers.learn.paths import Path, implies
from wrappers.learn.scopes import text_of

SPARE_MARGIN = 0.8


def spare_rules(judge: Judge, best: Fit, fits: Sequence[Fit]) -> list[Fit]:
    """Rules that say what they read, and may still work on a page where the best one finds nothing."""

    def holders(fit: Fit) -> list[object]:
        return [hit.holder for case in best.trial.right for hit in judge.runner.hits(fit.value, case.scope)]

    def is_telling(fit: Fit) -> bool:
        if is_headline(judge.name) and "h1" in fit.path.names:
            return True
        said = [speaks_of(judge.name, literal) for literal in fit.path.literals if letters(literal)]
        # Somewhere else, the same value may be another record's.
        return any(said) and (all(said) or holders(fit) == holders(best))

    def is_spare(fit: Fit) -> bool:
        is_sound = fit.trial.doubt <= best.trial.doubt and fit.total < best.total + SPARE_MARGIN
        is_by_chance = fit.path.first_only or fit.path.is_placed
        return is_sound and not is_by_chance and _asks_for_less(fit.path, best.path) and is_telling(fit)

    return sorted(filter(is_spare, fits), key=lambda fit: ("a" in fit.path.names, fit.total))


def _asks_for_less(path: Path, best: Path) -> bool:
    """Whether the path does without one of the best one's words, its link or its tag."""
    is_unlinked = best.names[-1:] == ["a"] and "a" not in path.names
    has_other_words = not set(map(letters, best.literals)) <= {"", *map(letters, path.literals)}
    return (is_unlinked or has_other_words or path.names == ["*"]) and not implies(path, best)


def guarded(judge: Judge, fit: Fit) -> Fit:
    """A page has one heading or price of its own, and another page may show others' below it."""
    name, path = judge.name, fit.path
    kinds = {kind_in(name, text_of(name, mark)) for case in fit.trial.right for mark in case.marks}
    is_sole = not judge.several and (is_headline(name) or "h1" in path.names or "text" not in kinds)
    is_loose = not (path.first_only or fit.value.regex or "label" in path.origin or "@id=" in path.xpath)
    value = replace(fit.value, selector=replace(path, first_only=True).selector)
    if is_sole and is_loose and all(judge.misfit(value, case) is not None for case in fit.trial.right):
        return replace(fit, value=value, verdict=replace(fit.verdict, rule=described(value)))
    return fit
