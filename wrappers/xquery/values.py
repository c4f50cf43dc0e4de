"""One value rule as an XQuery expression."""

import re
from collections.abc import Mapping

import regex

from wrappers.config.types import Selector, Value
from wrappers.errors import InputError
from wrappers.extract.selectors import to_xpaths
from wrappers.extract.values import ADDRESS_FIELDS, KEPT_IN_PATH
from wrappers.placeholders import PLACEHOLDER
from wrappers.xquery.syntax import literal, regex_for_xquery, xpath_for_xquery

_READERS = {"link": "local:link", "cover": "local:cover", "price": "local:price"}


def not_markup(reason: str) -> InputError:
    return InputError(f"the config has no XQuery form: {reason}", remedy="Only rules for HTML or XML have one.")


def nodes(selector: Selector, context: str) -> str:
    if selector.kind == "json":
        raise not_markup("it reads JSON")
    if selector.kind == "label":
        return f"local:labelled({context}, ({', '.join(map(_label, selector.expression.split('|')))}))"
    paths = [xpath_for_xquery(path) for path in to_xpaths(selector)]
    return first_of(
        [f"{context}/{path}" if re.fullmatch(r"[\w.@][^|(\s]*", path) else f"{context}/({path})" for path in paths]
    )


def first_of(alternatives: list[str]) -> str:
    return alternatives[0] if len(alternatives) == 1 else f"local:first([{', '.join(alternatives)}])"


def strings(value: Value, context: str, name: str, variables: Mapping[str, str]) -> str:
    """`variables` hold the record's other fields, for a template."""
    texts = _sources(value, context, name)
    if value.html:
        texts = f"{texts} ! local:plain(.)"
    if value.regex:
        texts = _cut(texts, value.regex)
    if value.split:
        texts = f"local:split({texts}, {literal(value.split)})"
    if value.minor_units:
        places = Value(Selector(value.selector.kind if value.selector else "json", value.minor_units))
        given = (
            literal(value.minor_units) if value.minor_units.isdecimal() else f"head({_sources(places, context, '')})"
        )
        texts = f"local:scaled({texts}, {given})"
    if value.template is not None:
        texts = _filled(value.template, texts, name, variables)
    return first_of([texts, *(strings(fallback, context, name, variables) for fallback in value.fallbacks)])


def _sources(value: Value, context: str, name: str) -> str:
    if value.constant is not None:
        return f"local:tidy({literal(value.constant)})"
    if value.selector is None:
        whole = f'if ({context}/self::html) then serialize({context}, map {{"method": "html", "indent": false()}})'
        return f"({whole} else local:text({context}, ()))" if value.regex else '""'
    if value.selector.kind == "label":
        return nodes(value.selector, context)
    omitted = f".[. instance of element()] ! {nodes(value.omit, '.')}" if value.omit else "()"
    return f"{nodes(value.selector, context)} ! {_READERS.get(name, 'local:text')}(., {omitted})"


def _cut(texts: str, pattern: str) -> str:
    compiled = regex.compile(pattern)
    if compiled.search(""):
        # XQuery refuses a regex that can match nothing, so it is made to start at a mark before the text.
        texts, rest = f'({texts} ! ("&#xE000;" || .))', pattern.removeprefix("^")
        pattern = f"^\ue000(?:{rest})" if compiled.groups else f"^\ue000({rest})"
    return f"local:cut({texts}, {', '.join(map(literal, regex_for_xquery(pattern)))})"


def _filled(template: str, texts: str, name: str, variables: Mapping[str, str]) -> str:
    pieces, needed, in_query = [], [], False
    for position, part in enumerate(PLACEHOLDER.split(template)):
        if position % 2 == 0:
            pieces += [literal(part)] * bool(part)
            in_query = in_query or "?" in part
            continue
        field = "." if part == "value" else f"head({variables.get(part, '()')})"
        needed.append(f"[{field}]")
        kept = literal("" if in_query else KEPT_IN_PATH)
        pieces.append(f"local:escaped({field}, {kept})" if name in ADDRESS_FIELDS else field)
    return f"({texts}){''.join(needed)} ! ({' || '.join(pieces)})"


def _label(label: str) -> str:
    word = label.strip(" :：")
    spaced = " ?".join(re.escape(letter) for letter in word if letter != " ")
    return literal(regex_for_xquery(rf"^[【\[]?{spaced}([】\]] ?[:：]?| ?[:：]|$)|\S\S {re.escape(word)} ?[:：]")[0])
