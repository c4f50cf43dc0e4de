"""A config's strings, XPaths and regexes, as XQuery 3.1 spells them."""

import re
from collections.abc import Iterator

_XPATH_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[\w.-]+\s*\(|@?[\w.-]+:(?!:)[\w.*-]+|[\w.-]+|::|.""", re.DOTALL)
# XPath 1.0 gives these the first node of a set, where later versions refuse the set.
_TAKES_ONE_NODE = frozenset(
    "concat contains local-name name normalize-space number starts-with string string-length "  # noqa: SIM905
    "substring substring-after substring-before translate".split()
)
_ALREADY_ONE = re.compile(r"""\s*(?:'[^']*'|"[^"]*"|[\d.]*|@[\w-]+|(?!text|node)[\w-]+\(.*\))\s*""", re.DOTALL)

_REGEX_TOKEN = re.compile(r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|[pP]\{\w+\}|.)|\(\?P?<\w+>|\{\d+,?\d*\}|.", re.DOTALL)
_BEYOND_THE_STANDARD = re.compile(r"\(\?[^:]|\\[bBAZ]|[*+?]\+")
_WORD = r"\p{L}\p{N}\p{M}_"


def literal(text: str) -> str:
    return '"' + _escaped(text).replace('"', '""') + '"'


def _escaped(text: str) -> str:
    return re.sub(r"[^ -~\xa1-\u1fff\u3001-\ud7ff\uff01-\uffee]|&", lambda sign: _reference(sign[0]), text)


def _reference(sign: str) -> str:
    return "&amp;" if sign == "&" else f"&#{max(ord(sign), 9)};"


def xpath_for_xquery(path: str) -> str:
    return _arguments(iter(_XPATH_TOKEN.findall(path)), one_node_each=False)


def _arguments(tokens: Iterator[str], one_node_each: bool) -> str:
    """Reads up to the bracket that closes the current call."""
    arguments = [""]
    for token in tokens:
        if token == ")":
            break
        if token == ",":
            arguments.append("")
        elif token.endswith("("):
            arguments[-1] += f"{token}{_arguments(tokens, token[:-1].strip() in _TAKES_ONE_NODE)})"
        elif token[0] in "'\"":
            arguments[-1] += _escaped(token)
        elif ":" in token.strip(":"):
            # A prefix means what the page says it means, which the query cannot know.
            arguments[-1] += f"{'@' * token.startswith('@')}*[name() = {literal(token.lstrip('@'))}]"
        else:
            arguments[-1] += token
    return ",".join(each if not one_node_each or _ALREADY_ONE.fullmatch(each) else f"({each})[1]" for each in arguments)


def regex_for_xquery(pattern: str) -> tuple[str, str]:
    """The regex and its flags. Only what the standard lacks, such as look-around, asks for Saxon's Java dialect."""
    parts: list[str] = []
    class_start = None
    for token in _REGEX_TOKEN.findall(pattern):
        in_class = class_start is not None
        if token == "[" and not in_class:
            class_start = len(parts)
        elif token == "]" and class_start is not None and parts[class_start:] not in (["["], ["[", "^"]):
            class_start = None
        else:
            token = _regex_token(token, in_class)
        parts.append(token)
    translated = "".join(parts)
    is_standard = not _BEYOND_THE_STANDARD.search(re.sub(r"\\[^bBAZ]|\[[^\]]*\]", "x", translated))
    return translated, "s" if is_standard else "s;j"


def _regex_token(token: str, in_class: bool) -> str:
    if token.startswith("(?") and not in_class:
        return "("
    if token in ("[", "]", "{", "}"):
        return f"\\{token}"
    if len(token) > 2 and token[:2] in ("\\u", "\\x"):
        return _regex_token(f"\\{sign}", in_class) if not (sign := chr(int(token[2:], 16))).isalnum() else sign
    if token == r"\w":
        return _WORD if in_class else f"[{_WORD}]"
    if token == r"\W" and not in_class:
        return f"[^{_WORD}]"
    if token[0] == "\\" and not (token[1].isascii() and token[1].isalnum()) and token[1] not in r"\|.?*+(){}-[]^$":
        return token[1]  # the standard allows no needless escape
    return token
