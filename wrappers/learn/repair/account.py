"""A repair in plain words."""

from collections.abc import Iterable

from wrappers.config.types import Group, Rules
from wrappers.learn.repair.checking import Check


def account(before: Rules, after: Check) -> str:
    books = f"{len(after.partners)} known book{'s' * (len(after.partners) != 1)}"
    tallies = after.tallies
    read = {name for row in after.rows for name in row.record}
    changed = [name for name in tallies if name in read and _rule(name, before) != _rule(name, after.rules)]
    if before == after.rules:
        opening = f"The rules still work on {books}."
    elif after.rules.records is None:
        opening = f"The pages are now read without rules, which was checked on {books}."
    else:
        parts = [*["the place of the records"] * (_frame(before) != _frame(after.rules)), *changed]
        opening = f"Learned again on {books}: {_listed(parts)}." if parts else f"The rules were checked on {books}."
    unseen = [name for name in tallies if name not in read and name not in after.lost and before != after.rules]
    notes = {
        "Not checked, as none of these books has it: {}.": unseen,
        "Not read, as its known values have left the page: {}.": [
            name for name in after.lost if not tallies[name].missed
        ],
        "No safe rule was found for: {}.": [name for name in after.lost if tallies[name].missed],
        "Every value has changed, so none could be checked: {}.": [
            n for n, t in tallies.items() if t.stale and not t.right
        ],
        "Not read for every book: {}.": [n for n, t in tallies.items() if n in read and t.missed > 0.1 * t.right],
    }
    return " ".join([opening, *(note.format(_listed(names)) for note, names in notes.items() if names)])


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names)


def _frame(rules: Rules) -> object:
    group = rules.records
    return rules.within, (group.selector, group.span) if isinstance(group, Group) else group


def _rule(name: str, rules: Rules) -> object:
    group = rules.records
    return [rule for rule in group.fields if rule.name == name] if isinstance(group, Group) else group
