"""A file of examples or known records, one JSON object a line, to Examples."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from w3lib.encoding import html_to_unicode

from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.files import read_file
from wrappers.learn.examples import Example
from wrappers.learn.field_names import canonical
from wrappers.schema.types import RawRecord

_SHAPE = 'Write each example as {"page": "new.html", "fields": {"title": ["…"]}}.'
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]]+|(?:#|//|```).*)*")
# Numbers stay as they were typed, since 12.50 is looked for on a page as text.
_JSON = json.JSONDecoder(strict=False, parse_float=str, parse_int=str)
_PAGE_PATH = re.compile(r'("page"\s*:\s*")([^"\n]*)', re.IGNORECASE)


def read_examples(path: Path) -> list[Example]:
    """Reads the pages too. Raises InputError, with the line."""
    if examples := examples_from(_rows(path), path.parent):
        return examples
    raise InputError("there is no example", where=str(path), remedy=_SHAPE)


def read_known(path: Path) -> tuple[list[RawRecord], str]:
    """Records whose pages need not exist any more, and the first address that one of them came from."""
    records, address = [], ""
    for where, row in _rows(path):
        if (record := _marks(row.get("fields"), where)) and not _rejects(row.get("reject"), where):
            records.append(record)
            address = address or str(row.get("url") or "").strip()
    if not records:
        remedy = "Make the file with `frontlist extract CONFIG OLD_PAGE --raw --format jsonl`."
        raise InputError("there is no known record", where=str(path), remedy=remedy)
    return records, address


def examples_from(rows: Iterable[tuple[str, Mapping[str, object]]], folder: Path) -> list[Example]:
    """Each row comes with what to call it in a message. Pages' paths start from the folder."""
    pages: dict[Path, Page] = {}
    examples = []
    for where, row in rows:
        file, url = row.get("page"), row.get("url") or ""
        if not isinstance(file, str) or not file.strip() or not isinstance(url, str):
            raise InputError("the example does not name its saved page", where=where, remedy=_SHAPE)
        saved = folder / file.strip()
        if saved not in pages:
            pages[saved] = _page(saved, url.strip(), where)
        marks = _marks(row.get("fields"), where)
        if not marks:
            raise InputError("the example marks no value", where=where, remedy=_SHAPE)
        examples.append(Example(pages[saved], marks, reject=_rejects(row.get("reject"), where), where=where))
    return examples


def _rows(path: Path) -> Iterator[tuple[str, dict[str, object]]]:
    """Objects may also be spread over several lines, or stand in an array."""
    text = html_to_unicode("; charset=utf-8", read_file(path))[1].replace("\r\n", "\n").replace("\r", "\n")
    # A Windows path is pasted with single backslashes, and JSON would read the \n of pages\new.html as a line end.
    text = _PAGE_PATH.sub(lambda found: found[1] + re.sub(r"\\\\|\\(?!u[\da-fA-F]{4})/?", "/", found[2]), text)
    position, line = 0, 1
    while (gap := _BETWEEN_OBJECTS.match(text, position)) and gap.end() < len(text):
        line += gap[0].count("\n")
        where = f"{path}, line {line}"
        try:
            row, position = _JSON.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            cause = f"this is not JSON ({getattr(error, 'msg', 'it is nested too deeply')})"
            raise InputError(cause, where=where, remedy=_SHAPE) from error
        if not isinstance(row, dict):
            raise InputError("this is not a JSON object", where=where, remedy=_SHAPE)
        if "\ufffd" in text[gap.end() : position]:
            raise InputError("some letters cannot be read", where=where, remedy="Save the file as UTF-8.")
        line += text.count("\n", gap.end(), position)
        yield where, {key.strip().lower(): value for key, value in row.items()}


def _page(saved: Path, url: str, where: str) -> Page:
    try:
        body = saved.read_bytes()
    except (OSError, ValueError) as error:
        cause = f"the page {saved} cannot be read ({getattr(error, 'strerror', error)})"
        raise InputError(cause, where=where, remedy="Give a saved file's path, starting from this file.") from error
    return Page.decode(url, body, name=str(saved))


def _marks(fields: object, where: str) -> RawRecord:
    if not isinstance(fields, Mapping):
        raise InputError("the example has no “fields” object", where=where, remedy=_SHAPE)
    marks: RawRecord = {}
    for name, given in fields.items():
        if not name.strip() or not name.isprintable():
            raise InputError(f"{name!r} cannot be a field's name", where=where, remedy="Name it with a word.")
        for value in given if isinstance(given, list | tuple) else [given]:
            if not isinstance(value, str | int | float | Mapping | None):
                raise InputError(f"a value of “{name}” is not text", where=where, remedy=_SHAPE)
            if mark := _marks(value, where) if isinstance(value, Mapping) else str(value or "").strip():
                marks.setdefault(canonical(name), []).append(mark)
    return marks


def _rejects(given: object, where: str) -> bool:
    spelled = str(given or False).strip().lower()
    if spelled not in ("true", "yes", "1", "false", "no", "0"):
        raise InputError(f"“reject” is “{given}”", where=where, remedy="Give true or false.")
    return spelled in ("true", "yes", "1")
