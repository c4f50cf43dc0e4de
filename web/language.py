"""The visitor's language. Every text that a page shows goes through these functions."""

from gettext import NullTranslations

_ENGLISH = NullTranslations()


def gettext(text: str) -> str:
    return _ENGLISH.gettext(text)


def ngettext(one: str, many: str, number: int) -> str:
    return _ENGLISH.ngettext(one, many, number)
