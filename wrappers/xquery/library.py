"""The functions that a query needs, out of library.xq, which reads values the way that the extractor does."""

import re
from functools import cache
from pathlib import Path

from wrappers.extract.labels import ROWS, TRAILING_LABEL
from wrappers.extract.text import BLOCKS, HIDDEN, LAZY_SOURCES, STRUCK
from wrappers.xquery.syntax import literal, regex_for_xquery

_WORD_LISTS = {
    "BLOCKS": sorted(BLOCKS),
    "HIDDEN": sorted(HIDDEN),
    "STRUCK": sorted(STRUCK),
    "ROWS": sorted(ROWS),
    "LAZY_SOURCES": LAZY_SOURCES,
}
_REFERENCE = re.compile(r"local:[\w-]+|\$[A-Z_]+\b")


def prolog(body: str) -> str:
    """The declarations that the body uses, directly or not."""
    declarations, needed, waiting = _declarations(), set[str](), [body]
    while waiting:
        found = (set(_REFERENCE.findall(waiting.pop())) & declarations.keys()) - needed
        needed |= found
        waiting += [declarations[name] for name in found]
    return "".join(f"{text}\n\n" for name, text in declarations.items() if name in needed)


@cache
def _declarations() -> dict[str, str]:
    values = {name: f"tokenize({literal(' '.join(words))})" for name, words in _WORD_LISTS.items()}
    values["TRAILING_LABEL"] = literal(regex_for_xquery(TRAILING_LABEL.pattern)[0])
    variables = {f"${name}": f"declare variable ${name} := {value};" for name, value in values.items()}
    functions = Path(__file__).with_suffix(".xq").read_text("utf-8").strip().split("\n\n")
    return variables | {_REFERENCE.findall(text.partition("declare function")[2])[0]: text for text in functions}
