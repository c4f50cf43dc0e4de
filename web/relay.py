"""English messages from the layers below, in the visitor's language.

Those layers know no visitor, and much of what they say is stored as text. So the .po file holds their sentences as
patterns, in the context `relayed`, and a message is matched against these, sentence by sentence.
"""

import re
from functools import cache

from markupsafe import Markup, escape

from web import display
from web.language import ENGLISH, current, po_file
from web.language import gettext as _

CONTEXT = "relayed"
PLACEHOLDER = re.compile(r"%\((\w+)\)s")

_LONGEST = 500  # characters of a sentence that is matched; patterns backtrack
_SENTENCE = re.compile(r"(?:“[^“”]*”|[^.]|\.(?! |$))+")
_QUOTED = re.compile(r"“[^“”]*”")
_HAN = re.compile(r"[\u4e00-\u9fff]")
_SHAPES = {"number": r"[0-9][0-9,.]*%?", "field": r"\w+", "_": r"\w*"}  # by how a placeholder's name starts


def relayed(message: object) -> str:
    """What no pattern matches stays as it is, and is marked as English."""
    if current() == ENGLISH:
        return str(message)
    return Markup().join(_sentence(text.strip()) for text in _SENTENCE.findall(str(message)) if text.strip())


def relayed_phrase(text: str) -> str:
    """For less than a sentence, such as “line 3”."""
    return text if current() == ENGLISH or not text else _matched(text) or _unmatched(text)


def _sentence(text: str) -> Markup:
    place, _colon, cause = text.partition(": ")
    if not (said := _matched(text)) and (said := _matched(cause)):
        said = escape(_matched(place) or place) + _(": ") + said
    if not said and _is_english(text):
        return _unmatched(text if text.endswith("?") else f"{text}.") + " "
    said = said or escape(text)
    return said if said.endswith(("。", "？")) else escape(_("%(sentence)s.")) % {"sentence": said}


def _unmatched(text: str) -> Markup:
    return Markup('<span lang="en">%s</span>') % text if _is_english(text) else escape(text)


def _is_english(text: str) -> bool:
    """The views' own refusals arrive translated. A Chinese title or file name does not make a message Chinese."""
    return not _HAN.search(_QUOTED.sub("", text).rpartition(": ")[2])


def _matched(text: str) -> Markup | None:
    for pattern, translation in _patterns(current()) if len(text) <= _LONGEST else ():
        if match := pattern.fullmatch(text):
            return translation % {name: _value(name, value) for name, value in match.groupdict().items()}
    return None


def _value(name: str, text: str) -> str:
    if name.startswith("cause"):
        return relayed_phrase(text)
    if name.startswith(("field", "list")):
        return Markup(_(", ")).join(_matched(item) or display.field_name(item) for item in text.split(", "))
    return text


@cache
def _patterns(language: str) -> list[tuple[re.Pattern[str], Markup]]:
    """Those with the most words of their own come first."""
    entries = {str(entry.id): str(entry.string) for entry in po_file(language) if entry.context == CONTEXT}
    order = sorted(entries, key=lambda english: -len(PLACEHOLDER.sub("", english)))
    return [(_compiled(english), escape(entries[english])) for english in order]


def _compiled(english: str) -> re.Pattern[str]:
    def group(name: str) -> str:
        shape = next((shape for start, shape in _SHAPES.items() if name.startswith(start)), ".*?")
        return f"(?P<{name}>{shape})"

    parts = PLACEHOLDER.split(english)
    source = "".join(group(part) if place % 2 else re.escape(part) for place, part in enumerate(parts))
    return re.compile(source, re.IGNORECASE | re.DOTALL)
