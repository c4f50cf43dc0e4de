"""The schema tree: what a record is made of. Atoms are text, tuples have named parts, and sets repeat a member."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from wrappers.errors import InputError
from wrappers.learn.examples import Marks
from wrappers.learn.field_names import is_usually_several


@dataclass(frozen=True)
class Atom:
    name: str


@dataclass(frozen=True)
class Tuple:
    name: str
    parts: tuple["Part", ...]


@dataclass(frozen=True)
class Set:
    name: str
    member: Atom | Tuple


Part: TypeAlias = Atom | Tuple | Set


def inferred(records: Sequence[Marks], name: str = "record") -> Tuple:
    """The schema that the marks show."""
    names = dict.fromkeys(field for record in records for field, values in record.items() if values)
    return Tuple(name, tuple(_inferred_part(field, records) for field in names))


def _inferred_part(name: str, records: Sequence[Marks]) -> Part:
    if members := _members(name, records):
        return Set(name, inferred(members, name))
    several = is_usually_several(name) or any(len(record.get(name, ())) > 1 for record in records)
    return Set(name, Atom(name)) if several else Atom(name)


def _members(name: str, records: Sequence[Marks]) -> list[Marks]:
    values = [value for record in records for value in record.get(name, ())]
    members = [value for value in values if isinstance(value, Mapping)]
    if members and len(members) < len(values):
        raise InputError(f"“{name}” is marked both as text and as a group", remedy="Mark it in one way.")
    return members


def fitted(schema: Tuple, records: Sequence[Marks]) -> Tuple:
    """A given schema, checked against the marks, with each set named as they name it."""
    marked = dict.fromkeys(name for record in records for name, values in record.items() if values)
    parts = tuple(_fitted_part(part, records, part.name in marked) for part in schema.parts)
    known = [part.name for part in parts]
    for name in marked:
        if name not in known:
            raise InputError(f"“{name}” is not a part of “{schema.name}”", remedy=f"Use one of: {', '.join(known)}.")
    return replace(schema, parts=parts)


def _fitted_part(part: Part, records: Sequence[Marks], by_name: bool) -> Part:
    if isinstance(part, Set) and not by_name:
        part = replace(part, name=part.member.name)
    members = _members(part.name, records)
    content = part.member if isinstance(part, Set) else part
    if members and content.name != part.name and all(list(member) == [content.name] for member in members):
        return fitted(Tuple(part.name, (Set(content.name, content),)), members)
    if any(record.get(part.name) for record in records) and bool(members) != isinstance(content, Tuple):
        expected = "text" if members else "a group of fields"
        raise InputError(f"the schema says that “{part.name}” is {expected}", remedy="Mark it so, or change the DTD.")
    if isinstance(content, Atom):
        return part
    return replace(part, member=fitted(content, members)) if isinstance(part, Set) else fitted(content, members)
