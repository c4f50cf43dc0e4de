"""What discovery knows about books and the learner does not, added to the learned rules where it changes no value."""

import re
from collections.abc import Iterator
from dataclasses import replace

from wrappers.config.types import Field, Group, Rules, Selector, Value
from wrappers.extract.page import Page
from wrappers.extract.records import extract

_PICTURE_ATTRIBUTE = re.compile(r"/@(?:data-[\w-]+|srcset)$")


def polished(rules: Rules, page: Page, title_tags: set[str]) -> Rules:
    group = rules.records
    if not isinstance(group, Group):
        return rules
    records = extract(rules, page).records
    for at, field in enumerate(group.fields):
        for value in _sturdier(field, title_tags) if isinstance(field, Field) else ():
            changed = replace(group, fields=(*group.fields[:at], Field(field.name, value), *group.fields[at + 1 :]))
            if extract(replace(rules, records=changed), page).records == records:
                group = changed
    return replace(rules, records=group)


def _sturdier(field: Field, title_tags: set[str]) -> Iterator[Value]:
    value = field.value
    path = value.selector.expression if value.selector else ""
    if field.name == "cover" and _PICTURE_ATTRIBUTE.search(path):
        # The first pictures of a page are often not lazy, and the element gives its address either way.
        yield Value(Selector("xpath", _PICTURE_ATTRIBUTE.sub("", path)))
    elif field.name != "title" and value.regex and path == "." and not value.omit and all(map(str.isalnum, title_tags)):
        # The year in a title is not the book's date.
        yield replace(value, omit=Selector("css", ", ".join(sorted(title_tags))))
