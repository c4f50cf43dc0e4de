"""Where the values of a marked record stand together."""

from collections import Counter
from collections.abc import Sequence

from lxml import etree

from wrappers.learn.examples import Marks, leaves
from wrappers.learn.members.likeness import Located
from wrappers.learn.places import place_risk
from wrappers.learn.scopes import Place, Scope, lineage, text_of

_CONTAINERS = 8


def containers(marks: Marks, scope: Scope, least: float = 1) -> list[tuple[etree._Element, list[Located]]]:
    """The smallest elements that hold at least this share of the values, with the best place of each value inside."""
    values = [(name, mark) for name, mark in leaves(marks)]
    inside: list[dict[etree._Element, list[Place]]] = [{} for _ in values]
    for (name, mark), holders in zip(values, inside, strict=True):
        for place in scope.find(name, mark):
            for element in lineage(place.element):
                holders.setdefault(element, []).append(place)
                if element is scope.root:
                    break
    counts = Counter(element for holders in inside for element in holders)
    found = []
    for element, count in counts.items():
        if count >= least * len(values) and all(counts[child] < count for child in element):
            held = [
                (*value, holders[element]) for value, holders in zip(values, inside, strict=True) if element in holders
            ]
            found.append((element, _closest([(name, text_of(name, mark), places) for name, mark, places in held])))
    found.sort(key=lambda entry: (-len(entry[1]), mean_risk(entry[1])))
    return found[:_CONTAINERS]


def _closest(values: list[tuple[str, str, list[Place]]]) -> list[Located]:
    """A price may stand in every record, so each value is taken where it is nearest to the rarest one."""
    rarest = min(values, key=lambda value: (len(value[2]), -len(value[1])))
    centre = min(rarest[2], key=lambda place: _place_risk(rarest[0], place))
    around = lineage(centre.element)
    certain = [places[0].pieces[0] for _, _, places in values if len(places) == 1 and places[0].pieces]

    def distance(place: Place) -> float:
        own = lineage(place.element)
        level = next(index for index, element in enumerate(around) if element in own)
        if place.pieces and centre.pieces:
            known = [*certain, centre.pieces[0]]
            offset = place.pieces[0] - min(max(place.pieces[0], min(known)), max(known))
            return level + min(abs(offset), 200) * (0.05 if offset >= 0 else 0.2)
        branches = [chain[max(chain.index(around[level]) - 1, 0)] for chain in (own, around)]
        offsets = [around[level].index(branch) for branch in branches if branch is not around[level]] or [0]
        return level + 0.05 * (max(offsets) - min(offsets))

    return [
        Located(name, text, min(places[:300], key=lambda place: 0.3 * _place_risk(name, place) + distance(place)))
        for name, text, places in values
    ]


def _place_risk(name: str, place: Place) -> float:
    return place_risk(name, place) + (not place.whole)


def mean_risk(located: Sequence[Located]) -> float:
    return sum(_place_risk(value.name, value.place) for value in located) / len(located)
