"""The texts that the source marks for translation, and the sentences that the layers below the web can say."""

import ast
import re
from itertools import product
from pathlib import Path

from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parents[2]

_TEMPLATES = {"**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}}
_METHODS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]


def marked_texts():
    """A text, or a singular and a plural. Pages also show the clues by which listings are joined."""
    found = [
        *extract_from_dir(ROOT / "web", _METHODS, _TEMPLATES, {"_": None, "gettext": None, "ngettext": (1, 2)}),
        *extract_from_dir(ROOT / "mediator" / "merge", _METHODS, keywords={"Clue": None}),
    ]
    return list(dict.fromkeys(text for _file, _line, text, _comments, _context in found))


def sentences_below():
    """Without a place before them or a full stop after, and with {} wherever a value goes."""
    files = [file for package in ("wrappers", "mediator", "frontlist") for file in (ROOT / package).rglob("*.py")]
    texts = {text for file in files for text in _strings(ast.parse(file.read_bytes()))}
    return {sentence.removeprefix("{}: ").removesuffix(".") for text in texts for sentence in re.split(r"\. ", text)}


def _strings(node):
    if isinstance(node, ast.JoinedStr):
        yield from map("".join, product(*map(_spellings, node.values)))
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):  # a docstring is never said
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)


def _spellings(part):
    match part:
        case ast.Constant(text):
            return [text]
        case ast.FormattedValue(ast.IfExp(body=ast.Constant(str(one)), orelse=ast.Constant(str(other)))):
            return [one, other]
    return ["{}"]
