"""Rules that clicks can correct, learned from what a regex, a query or the page's metadata gives now."""

from collections.abc import Sequence

from wrappers.config.types import Field, Group, Rules
from wrappers.extract.records import extract
from wrappers.learn.examples import Example
from wrappers.learn.kinds import letters
from wrappers.schema.records import first_text
from wrappers.schema.types import RawRecord
from wrappers.studio.members import NO_FIELDS, Member, learned, with_rules
from wrappers.studio.preview import flat

_EXAMPLES = 3

_Pairs = Sequence[tuple[Member, RawRecord]]


def as_pointed(rules: Rules, pages: Sequence[Member], is_detail: bool) -> Group:
    given = [(page, record) for page in pages for record in _records(rules, page, is_detail)]
    fullest = sorted(given, key=lambda pair: -len(pair[1]))[:_EXAMPLES]
    examples = [Example(page.page, marks, partial=True) for page, record in fullest if (marks := page.shown(record))]
    group = learned(examples, pages, single=is_detail, tolerant=True) if examples else None
    if group is None:
        return NO_FIELDS
    return faithful(group, pages, [record for _, record in given])


def faithful(group: Group, pages: Sequence[Member], records: list[RawRecord]) -> Group:
    """The newly learned group, less any field that does not read as before. A gap is noticed; an error is not."""
    pairs = _paired(group, pages, records)
    for name in dict.fromkeys(name for record in records for name in record):
        if misread := _misread(name, group.fields, pairs):
            again = _learned_again(name, pairs, misread)
            group = with_rules(group, name, () if _misread(name, again, pairs) else again)
    return group


def _records(rules: Rules, page: Member, is_detail: bool) -> list[RawRecord]:
    records = extract(rules, page.page).records
    # A book's link is its page's address, which stands on that page only by chance.
    return [{k: v for k, v in record.items() if k != "link"} for record in records[:1]] if is_detail else records


def _paired(group: Group, pages: Sequence[Member], records: list[RawRecord]) -> _Pairs:
    """Each old record with its place under the new rules."""
    members = [member for page in pages for member in page.members(group)]
    if len(members) == len(records):
        return list(zip(members, records, strict=True))
    by_title = {letters(first_text(member.read(group.fields), "title")): member for member in members}
    titled = ((letters(first_text(record, "title")), record) for record in records)
    return [(by_title[title], record) for title, record in titled if title and title in by_title]


def _misread(name: str, rules: Sequence[Field | Group], pairs: _Pairs) -> _Pairs:
    def values(record: RawRecord) -> set[str]:
        return {letters(text) for _, text in flat({name: record.get(name, [])})}

    def agrees(new: set[str], old: set[str]) -> bool:
        # Metadata gives whole addresses, where the page may have only their ends.
        return len(new) == len(old) and all(any(was.endswith(text) for was in old) for text in new)

    own = [rule for rule in rules if rule.name == name]
    return [(member, record) for member, record in pairs if not agrees(values(member.read(own)), values(record))]


def _learned_again(name: str, pairs: _Pairs, misread: _Pairs) -> list[Field | Group]:
    """From whole records, so that one without the field says that it has none."""
    having = [pair for pair in pairs if name in pair[1]]
    chosen = dict([*having[:_EXAMPLES], *misread[:_EXAMPLES]])
    examples = [
        Example(member.page, member.shown({key: record[key] for key in ("title", name) if key in record}))
        for member, record in chosen.items()
    ]
    group = learned(examples, [member for member, _ in pairs], single=True)
    return [rule for rule in group.fields if rule.name == name] if group else []
