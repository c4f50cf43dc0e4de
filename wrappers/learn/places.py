"""A value often stands several times on a page. Which occurrence is most likely the record's own?"""

from wrappers.extract.text import BLOCKS
from wrappers.extract.values import ADDRESS_FIELDS
from wrappers.learn.display import is_aside
from wrappers.learn.examples import Mark
from wrappers.learn.scopes import Place, Scope, lineage

_SENTENCE = 80
_ATTRIBUTE_RISKS = {"href": 0.9, "content": 0.5, "title": 0.7, "datetime": 0.3, "alt": 1.0}


def place_risk(name: str, place: Place) -> float:
    if place.attribute and name in ADDRESS_FIELDS:
        return 0 if place.attribute in ("href", "src") and place.whole else 0.5
    risk = 0.6 * is_aside(place.element)
    if place.attribute:
        return risk + _ATTRIBUTE_RISKS.get(place.attribute, 1.2)
    risk += 0.5 * (place.element.tag == "title" and not place.whole) + 0.5 * _is_in_prose(place)
    return risk - 0.4 * (place.whole and any(element.tag == "h1" for element in lineage(place.element)))


def _is_in_prose(place: Place) -> bool:
    """A blurb names the book too."""
    tail = place.element.tail or ""
    return place.element.tag not in BLOCKS and len(tail) > _SENTENCE and len(tail.split()) > _SENTENCE / 6


def best_places(name: str, mark: Mark, scope: Scope) -> list[Place]:
    return sorted(scope.find(name, mark)[:200], key=lambda place: place_risk(name, place) + 0.8 * (not place.whole))
