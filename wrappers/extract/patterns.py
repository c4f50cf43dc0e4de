"""The operator's regexes, run on untrusted text under a time limit."""

import regex

from wrappers.errors import ExtractError
from wrappers.extract.effort import check_effort
from wrappers.limits import LIMITS


def find_all(
    pattern: str, text: str, flags: int = 0, span: tuple[int, int] | None = None, seconds: float = LIMITS.regex_seconds
) -> list[regex.Match[str]]:
    check_effort()
    start, end = span or (0, len(text))
    try:
        return list(regex.compile(pattern, flags | regex.DOTALL).finditer(text, start, end, timeout=max(seconds, 0)))
    except TimeoutError as error:
        remedy = "Make it stricter: [^<]* in place of .*, and no repeat inside a repeat."
        raise ExtractError(f"the regex ran for over {LIMITS.regex_seconds:g} s", remedy=remedy) from error


def cut(pattern: str, text: str) -> list[str]:
    """For each match, the first group that took part, or the whole match if there are no groups."""
    return [
        next((group for group in found.groups() if group is not None), "") if found.re.groups else found[0]
        for found in find_all(pattern, text)
    ]
