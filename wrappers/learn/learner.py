"""Rules from examples."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wrappers.config.types import Field, Group, Rules, Selector, Value
from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.learn.choices import Choice
from wrappers.learn.display import Display
from wrappers.learn.examples import Example, leaves
from wrappers.learn.lesson import Lesson, Marked
from wrappers.learn.members.rejects import skips
from wrappers.learn.schema import Tuple, fitted, inferred
from wrappers.learn.scopes import Scope, text_of
from wrappers.learn.tuples import learn_set, learn_tuple

MOST_ELEMENTS = 100_000
_MISCOPIED = "Copy the value as it stands in the saved page."
_DRAWN = "Only a script holds it: save the page from a browser once it is drawn, or write a json= rule."


@dataclass(frozen=True)
class Learned:
    rules: Rules  # its filters skip the rejected records that no path avoids
    warnings: list[str]  # each names a field that has no safe rule, or an example that the rules do not meet
    choices: list[Choice]


def learn(
    examples: Sequence[Example],
    *,
    single: bool = False,
    schema: Tuple | None = None,
    samples: Sequence[Page] = (),
    tolerant: bool = False,
) -> Learned:
    """Raises InputError if an example is not on its page, or if no field has a rule.

    With `single`, each page is one record. `samples` are further pages of the same kind, with no marks.
    `tolerant` is for examples that may be stale: values that are gone are dropped, and the majority decides.
    """
    pages = {id(page): page for page in (*(example.page for example in examples), *samples)}
    scopes = {key: _page_scope(page) for key, page in pages.items()}
    marked = [_on_page(example, scopes[id(example.page)], tolerant) for example in examples]
    records = [record for record in marked if record.marks and not record.example.reject]
    if not records:
        raise InputError("no example of a record is on the pages", remedy="Mark at least one record.")
    given = [record.marks for record in records]
    schema = fitted(schema, given) if schema else inferred(given)
    rejects = [record for record in marked if record.marks and record.example.reject]
    lesson = Lesson(Display(scope.root for scope in scopes.values()), tolerant)
    if single:
        unwanted = {reject.scope for reject in rejects}
        group = learn_tuple(lesson, "record", schema, records, [s for s in scopes.values() if s not in unwanted])
    else:
        group = learn_set(lesson, "record", schema, records, list(scopes.values()), rejects=rejects)
    if group is None:
        raise InputError(" ".join(lesson.warnings) or "the examples do not stand together as records")
    rules = Rules(replace(_from_page(group), name="record"))
    return Learned(replace(rules, filters=skips(lesson, rules, rejects, records)), lesson.warnings, lesson.choices)


def _page_scope(page: Page) -> Scope:
    if page.is_json:
        raise InputError("the page is JSON, not markup", where=page.name, remedy="Write json= rules for it.")
    if page.tree.xpath("count(//*)") > MOST_ELEMENTS:
        cause = f"the page has over {MOST_ELEMENTS:,} elements"
        raise InputError(cause, where=page.name, remedy="Learn from a shorter page of the same list.")
    return Scope(page, page.tree, {})


def _on_page(example: Example, scope: Scope, tolerant: bool) -> Marked:
    for name, mark in leaves(example.fields):
        if not (tolerant or example.reject or scope.find(name, mark)):
            text = text_of(name, mark)
            cause = f"the {name} “{text[:80]}” is not on {scope.page.name or 'the page'}"
            is_drawn = bool(text) and any(text in (script.text or "") for script in scope.root.iter("script"))
            raise InputError(cause, where=example.where, remedy=_DRAWN if is_drawn else _MISCOPIED)
    return Marked(scope, example.fields, example).within(scope)


def _from_page(group: Group) -> Group:
    """Paths that start at the page are written //h1, as people write them, and not .//h1."""

    def shortened(selector: Selector | None) -> Selector | None:
        return selector and Selector("xpath", re.sub(r"(^\(?| \| )\.//", r"\1//", selector.expression))

    def value(rule: Value) -> Value:
        return replace(rule, selector=shortened(rule.selector), fallbacks=tuple(map(value, rule.fallbacks)))

    if group.selector:
        return replace(group, selector=shortened(group.selector))
    fields = (Field(f.name, value(f.value)) if isinstance(f, Field) else _from_page(f) for f in group.fields)
    return replace(group, fields=tuple(fields))
