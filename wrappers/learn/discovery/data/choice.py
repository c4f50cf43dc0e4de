"""Of the arrays in a JSON document, the one that is most like a list of books."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from wrappers.config.types import Field, Filter, Group, Rules, Selector, Value
from wrappers.extract.page import Page
from wrappers.extract.records import extract, wanted
from wrappers.learn.discovery.data.documents import arrays
from wrappers.learn.discovery.data.fields import Column, columns_of, expression, find_fields, kind_filter
from wrappers.learn.discovery.evidence import CONVINCING, LITTLE_EVIDENCE, Evidence, facts
from wrappers.learn.discovery.found import LIST_REMEDY, Declined, Discovery

_SAMPLE = 50


def choose_array(document: Page, evidence: Evidence, links: Sequence[str] = ()) -> Discovery:
    """`links` are those of the page around the JSON, which show how an id becomes an address. Raises Declined."""
    ranked = sorted(_judged(document, evidence, links), key=lambda judged: -judged[0])
    outcomes = [outcome for _, outcome in ranked]
    if found := next((outcome for outcome in outcomes if isinstance(outcome, Discovery)), None):
        return found
    nothing = Declined("the JSON has no list of things with titles", where=document.name, remedy=LIST_REMEDY)
    raise next((outcome for outcome in outcomes if isinstance(outcome, Declined)), nothing)


def _judged(document: Page, evidence: Evidence, links: Sequence[str]) -> Iterator[tuple[float, Discovery | Declined]]:
    for path, members in arrays([document.json]):
        rules = _rules(path, members[:_SAMPLE], links)
        if rules and (records := wanted(extract(rules, document).records, rules.filters)):
            points = evidence.points(records, path) + 1.5 * any(rule.field == "_kind" for rule in rules.filters)
            found = Discovery(rules, [], [], sure=True).doubting(*[LITTLE_EVIDENCE] * (points < CONVINCING))
            score = (1 + len(facts(records))) ** 2 * len(records) ** 0.5 * 0.5 ** path.count("[]")
            yield score, evidence.flaw(records, points, path) or found


def _rules(path: str, members: list[Any], links: Sequence[str]) -> Rules | None:
    columns = columns_of(members)
    fields = find_fields(columns, len(members))
    names = {field.name for field in fields}
    if "title" not in names:
        return None
    if "link" not in names and (link := _link_template(columns, links)):
        fields = (*fields, Field("link", link))
    filters: tuple[Filter, ...] = ()
    if kind := kind_filter(columns):
        fields, filters = (*fields, kind[0]), (kind[1],)
    elif path.startswith("entries("):  # such an object often holds other things too
        filters = (Filter("title", ".", keep=True),)
    return Rules(Group("record", Selector("json", path), fields), filters=filters)


def _link_template(columns: Sequence[Column], links: Sequence[str]) -> Value | None:
    """The address that most records' key stands in."""
    around: dict[str, list[tuple[str, str]]] = {}
    for link in dict.fromkeys(links):
        for part in re.finditer(r"[\w-]+", link) if "{" not in link else ():
            around.setdefault(part[0], []).append((link[: part.start()], link[part.end() :]))
    for column in columns:
        frames = Counter(frame for text in set(column.texts) for frame in around.get(text, ()))
        for (before, after), count in frames.most_common(1):
            if count >= max(2, 0.6 * len(column.texts)) and None not in column.keys and "page" not in before[-6:]:
                return Value(Selector("json", expression(column.keys)), template=f"{before}{{value}}{after}")
    return None
