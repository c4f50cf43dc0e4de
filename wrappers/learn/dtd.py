"""A DTD of #PCDATA, sequences and * to a schema tree."""

import re
from dataclasses import dataclass
from pathlib import Path

from w3lib.encoding import html_to_unicode

from wrappers.errors import InputError
from wrappers.files import read_file
from wrappers.learn.field_names import canonical
from wrappers.learn.schema import Atom, Part, Set, Tuple

_DECLARATION = re.compile(r"<!ELEMENT\s+([\w.-]+)\s*([^<>]*?)\s*(>|(?=<)|\Z)", re.IGNORECASE)
_CHILD = r"[\w.-]+[*+?]?"
_MODEL = re.compile(rf"\(({_CHILD}(?:,{_CHILD})*)\)|\(([\w.-]+)\)[*+]")
_REMEDY = "Use only (#PCDATA), sequences and *, as in <!ELEMENT book (title, author*)>."


@dataclass(frozen=True)
class _Declaration:
    where: str
    children: tuple[str, ...]  # with their * or +; none for text


def read_dtd(path: Path) -> Tuple:
    """The record: the root's only child, or else the root itself. An element that is not declared is text."""
    declared = _declarations(path)
    children = {child.rstrip("*+?") for element in declared.values() for child in element.children}
    root = next((name for name in declared if name not in children), next(iter(declared)))
    record = _part(root, declared, ())
    if isinstance(record, Set):
        record = record.member
    elif isinstance(record, Tuple) and len(record.parts) == 1 and isinstance(record.parts[0], Tuple):
        record = record.parts[0]
    return record if isinstance(record, Tuple) else Tuple(root, (record,))


def _declarations(path: Path) -> dict[str, _Declaration]:
    text = html_to_unicode(None, read_file(path))[1]
    text = re.sub(r"<!--.*?-->", lambda comment: "\n" * comment[0].count("\n"), text, flags=re.DOTALL)
    declared = {}
    for found in _DECLARATION.finditer(text):
        line = text.count("\n", 0, found.start()) + 1
        name, model, where = found[1], "".join(found[2].split()), f"{path}, line {line}"
        sequence = _MODEL.fullmatch(model)
        if not found[3] or not (sequence or model.upper().strip("()*") == "#PCDATA"):
            raise InputError(f"the declaration of “{name}” cannot be used", where=where, remedy=_REMEDY)
        if name in declared:
            raise InputError(f"“{name}” is declared twice", where=where, remedy="Keep one.")
        children = (sequence[1] or f"{sequence[2]}*").split(",") if sequence else []
        declared[name] = _Declaration(where, tuple(children))
    if not declared:
        raise InputError("there is no <!ELEMENT> declaration", where=str(path), remedy=_REMEDY)
    return declared


def _part(name: str, declared: dict[str, _Declaration], above: tuple[str, ...]) -> Part:
    if name in above:
        raise InputError(f"“{name}” contains itself", where=declared[name].where, remedy="Name each level.")
    if name not in declared or not declared[name].children:
        return Atom(canonical(name))
    parts = []
    for child in declared[name].children:
        part = _part(child.rstrip("*+?"), declared, (*above, name))
        if child.endswith(("*", "+")):
            part = Set(part.name, Tuple(part.name, (_unnamed(part),)) if isinstance(part, Set) else part)
        parts.append(part)
    if len(parts) == 1 and isinstance(parts[0], Set) and declared[name].children[0].endswith(("*", "+")):
        return Set(canonical(name), parts[0].member)
    return Tuple(canonical(name), tuple(parts))


def _unnamed(part: Set) -> Set:
    return Set(part.member.name, part.member)
