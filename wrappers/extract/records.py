"""A page and its rules to raw records."""

from dataclasses import replace

from wrappers.config.types import Blocks, Field, Filter, Group, Records, Rules, Sitemap, XQuery
from wrappers.errors import ExtractError
from wrappers.extract.blocks import block_records
from wrappers.extract.described.page import read_described
from wrappers.extract.effort import SMALLER_PAGES, check_effort, limited_effort
from wrappers.extract.extracted import Extracted
from wrappers.extract.page import Page
from wrappers.extract.patterns import find_all
from wrappers.extract.runs import runs
from wrappers.extract.selectors import Node, select
from wrappers.extract.shells import SHELL_REMEDY, is_script_shell
from wrappers.extract.sitemaps import sitemap_records
from wrappers.extract.values import ADDRESS_FIELDS, read_values
from wrappers.limits import LIMITS
from wrappers.schema.types import RawRecord
from wrappers.xquery.engine import run_query


@limited_effort()
def extract(rules: Rules, page: Page) -> Extracted:
    """Every record on the page, with values as they stand there. `wanted` applies the filters."""
    try:
        document = page
        for step in rules.within:
            texts = read_values(step, document)
            if not texts:
                return Extracted([], document, f"<within {step.selector or step.regex}> finds nothing")
            document = replace(page, text=texts[0], content_type="")
        found = _extract(rules.records, document)
        if len(found.records) > LIMITS.page_records:
            raise ExtractError(f"the page has over {LIMITS.page_records:,} records", remedy=SMALLER_PAGES)
        return replace(found, miss=f"{found.miss}: {SHELL_REMEDY}") if found.miss and is_script_shell(page) else found
    except ExtractError as error:
        error.where = error.where or page.name
        raise


def _extract(rules: Records | None, page: Page) -> Extracted:
    if isinstance(rules, Blocks):
        records = block_records(rules, page.text)
        block = f"<{rules.tag}> number {rules.index}" if rules.index is not None else "the page"
        return Extracted(records, page, None if records else f"the regex matches nothing in {block}")
    if isinstance(rules, XQuery):
        records = run_query(rules.text, page.tree, is_html=not page.is_xml)
        return Extracted(records, page, None if records else "the XQuery gives no record")
    if isinstance(rules, Sitemap):
        return sitemap_records(rules, page)
    if rules is None:
        return _without_rules(page)
    nodes = select(rules.selector, page) if rules.selector else [page]
    records = _records(rules, nodes or [])
    if nodes is None:
        return Extracted([], page, f"<record {rules.selector}> finds nothing")
    return Extracted(records, page, "no field finds anything" if nodes and not records else None)


def _without_rules(page: Page) -> Extracted:
    described = read_described(page)
    if page.is_json or page.is_xml:
        return described
    from wrappers.extract.book_page.reader import read_book_page  # its word lists take a while to compile

    if records := read_book_page(page, described.records):
        return replace(described, records=records, miss=None)
    return replace(described, miss="the page is no feed, has no book metadata and is not the page of one book")


def _records(group: Group, nodes: list[Node]) -> list[RawRecord]:
    return [record for node in members(group, nodes) if (record := read_record(group, node))]


def members(group: Group, selected: list[Node]) -> list[Node]:
    """The node of each record, given what the group's selector finds."""
    return [run.element() for run in runs(selected, group.span)] if group.span else selected


def read_record(group: Group, node: Node) -> RawRecord:
    check_effort()
    record: RawRecord = {}
    # Templates go last, so that they may use any other field.
    for rule in sorted(group.fields, key=lambda rule: isinstance(rule, Field) and rule.value.template is not None):
        values: list[str] | list[RawRecord]
        if isinstance(rule, Field):
            values = read_values(rule.value, node, rule.name, record)
        else:
            values = _records(rule, (select(rule.selector, node) or []) if rule.selector else [node])
        if values:
            record.setdefault(rule.name, []).extend(values)
    return record


@limited_effort()
def wanted(records: list[RawRecord], filters: tuple[Filter, ...]) -> list[RawRecord]:
    def passes(record: RawRecord, rule: Filter) -> bool:
        texts = (text for text in record.get(rule.field, ()) if isinstance(text, str))
        return any(find_all(rule.regex, text) for text in texts) == rule.keep

    return [record for record in records if all(passes(record, rule) for rule in filters)]


def resolved(record: RawRecord, page: Page) -> RawRecord:
    """The record with absolute links and covers."""

    def absolute(name: str, value: str | RawRecord) -> str | RawRecord:
        if isinstance(value, dict):
            return resolved(value, page)
        return page.resolve(value) if name in ADDRESS_FIELDS else value

    return {name: [absolute(name, value) for value in values] for name, values in record.items()}
