"""Lists of names in Latin letters, in which a comma may part two people or turn one name round."""

import re

from wrappers.schema.contributors.names import PARTICLES, display_name, is_initials, is_organisation, without_degrees

_BETWEEN_PEOPLE = re.compile(r"[;|/•、]")
_CONJUNCTION = re.compile(r" (?:and|with|und|et|[&+]) ", re.IGNORECASE)
_LIFE_DATES = re.compile(r"\b(?:[bd]\. )?\d{4}\??(?: ?[-–] ?(?:\d{4})?)?(?=[,.]|$)")
# A surname stuck to the given name before it, where a line break was lost.
_GLUED = re.compile(r"(?<=[a-z]{2}|[A-Z]\.)(?<!Mac)(?<!Van)(?<!Fitz)(?=[A-Z][a-z]+$)")
_GENERATION = re.compile(r"(?:[JS][Rr]|II|III|IV)\.?")
_SHORT_GIVEN_NAME = re.compile(r"[A-Z][a-z]{1,6}")
_LEGAL_FORM = re.compile(r"(?:inc|ltd|llc|co|corp|gmbh|plc)\.?", re.IGNORECASE)
# Without these, `Homer, Robert Fagles` would be one person.
_KNOWN_BY_ONE_NAME = re.compile(
    "aeschylus|aesop|anonymous|aristophanes|aristotle|avi|cicero|colette|confucius|epictetus|euripides|hergé|herodotus"
    "|homer|molière|ovid|plato|plutarch|rumi|saki|seneca|sophocles|stendhal|thucydides|various|virgil|voltaire",
    re.IGNORECASE,
)


def split_names(text: str) -> list[str]:
    """Each name, with the given name first."""
    names = []
    for part in _BETWEEN_PEOPLE.split(_LIFE_DATES.sub("", without_degrees(text))):
        for listed in _split_at_conjunctions(part.strip()):
            names += _split_at_commas(listed)
    return [name for name in map(display_name, names) if name]


def _split_at_conjunctions(text: str) -> list[str]:
    parts = [part.strip() for part in _CONJUNCTION.split(f" {text} ") if part.strip()]
    if len(parts) < 2 or not any(" " not in part and "," not in part for part in parts):
        return parts
    if is_organisation(text):
        return [text]
    first, last = parts[0], parts[-1].split()
    # Stan and Jan Berenstain share a surname.
    if (
        len(parts) == 2
        and _SHORT_GIVEN_NAME.fullmatch(first)
        and len(last) == 2
        and "," not in text
        and "with" not in text.split()
    ):
        return parts if _KNOWN_BY_ONE_NAME.fullmatch(first) else [f"{first} {last[-1]}", parts[-1]]
    return parts


def _split_at_commas(text: str) -> list[str]:
    if "," not in text:
        return [text]
    pieces: list[str] = []
    for piece in filter(None, (piece.strip(" :") for piece in text.split(","))):
        is_middle_initial = len(pieces) == 2 and " " not in pieces[0] and len(piece) <= 2 and is_initials(piece)
        if is_middle_initial or (pieces and _GENERATION.fullmatch(piece)):
            pieces[-1] += f" {piece}"
        elif pieces and _LEGAL_FORM.fullmatch(piece):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    if not _starts_inverted(pieces):
        return pieces
    pieces[1:-1] = [_GLUED.sub(" ", piece) for piece in pieces[1:-1]]
    if _is_run_together(pieces):
        pieces = [pieces[0], *(half for piece in pieces[1:-1] for half in piece.rsplit(" ", 1)), pieces[-1]]
    names: list[str] = []
    while pieces:
        if len(pieces) > 1 and (not names or _is_surname(pieces[0]) or _is_given_name(pieces[1])):
            names.append(_turned_round(pieces.pop(0), pieces.pop(0)))
        else:
            names.append(pieces.pop(0))
    return names


def _starts_inverted(pieces: list[str]) -> bool:
    if len(pieces) < 2 or any(map(is_organisation, pieces[:2])):
        return False
    first, second = pieces[:2]
    if _KNOWN_BY_ONE_NAME.fullmatch(second) or (_KNOWN_BY_ONE_NAME.fullmatch(first) and not _is_given_name(second)):
        return False
    if _is_surname(first):
        return True
    # A surname of two words, as in `García Márquez, Gabriel`.
    words = _words(first)
    return len(pieces) == 2 and len(words) == 2 and not any(map(is_initials, words)) and _is_given_name(second)


def _is_run_together(pieces: list[str]) -> bool:
    """As in `REED, ANN STONE, BOB`, where nothing parts one person from the next."""
    middles_hold_two = all(" " in piece and not _is_given_name(piece) for piece in pieces[1:-1])
    return middles_hold_two and (_is_given_name(pieces[-1]) or pieces[-1].isupper())


def _is_surname(piece: str) -> bool:
    return all(word.lower() in PARTICLES for word in _words(piece)[:-1])


def _is_given_name(piece: str) -> bool:
    words = _words(piece)
    return len(words) == 1 or is_initials(words[-1]) or words[-1].lower() in PARTICLES


def _words(piece: str) -> list[str]:
    words = piece.split()
    return words[:-1] if len(words) > 1 and _GENERATION.fullmatch(words[-1]) else words


def _turned_round(surname: str, given: str) -> str:
    generation = [word for piece in (surname, given) for word in piece.split()[len(_words(piece)) :]]
    given = " ".join(_words(given))
    if given.endswith(".") and not is_initials(given.split()[-1]) and len(given.split()[-1]) > 3:
        given = given[:-1]
    return " ".join([given, *_words(surname), *generation])
