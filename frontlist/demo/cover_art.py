"""Geometric pictures for covers. Each fills a square, as SVG elements, in the colours given."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import sin
from random import Random

SIDE = 400
Motif = Callable[[Random, Sequence[str]], Iterator[str]]


def hills(chance: Random, colours: Sequence[str]) -> Iterator[str]:
    yield f'<circle cx="{chance.randint(90, 310)}" cy="115" r="{chance.randint(48, 72)}" fill="{colours[0]}"/>'
    for layer in range(4):
        left, middle, right = (175 + layer * 55 + chance.randint(-35, 35) for _ in range(3))
        outline = f"M0 {left}Q100 {left - 60} 200 {middle}T400 {right}V400H0Z"
        yield f'<path d="{outline}" fill="{colours[1 + layer % 3]}"/>'


def waves(chance: Random, colours: Sequence[str]) -> Iterator[str]:
    length, height, drift = chance.randint(22, 55), chance.randint(8, 18), chance.uniform(0.4, 1.6)
    for row in range(9):
        crest = " ".join(f"{x},{40 + row * 40 + height * sin(x / length + row * drift):.1f}" for x in range(0, 401, 5))
        yield f'<polygon points="{crest} 400,400 0,400" fill="{colours[row % len(colours)]}"/>'


def quarter_circles(chance: Random, colours: Sequence[str]) -> Iterator[str]:
    yield from _tiles(chance, colours, "M0 0H100A100 100 0 0 1 0 100Z")


def triangles(chance: Random, colours: Sequence[str]) -> Iterator[str]:
    yield from _tiles(chance, colours, "M0 0H100L0 100Z")


def orbits(chance: Random, colours: Sequence[str]) -> Iterator[str]:
    yield f'<circle cx="200" cy="200" r="44" fill="{colours[0]}"/>'
    for radius in range(72, 180, 26):
        colour = chance.choice(colours)
        yield f'<circle cx="200" cy="200" r="{radius}" fill="none" stroke="{colour}" stroke-width="2"/>'
        turn = f"rotate({chance.randrange(360)} 200 200)"
        yield f'<circle cx="{200 + radius}" cy="200" r="{chance.randint(7, 15)}" fill="{colour}" transform="{turn}"/>'


def arches(chance: Random, colours: Sequence[str]) -> Iterator[str]:
    shoulder = chance.randint(195, 230)
    for index, radius in enumerate(range(170, 20, -chance.randint(22, 34))):
        outline = f"M{200 - radius} 400V{shoulder}a{radius} {radius} 0 0 1 {2 * radius} 0V400Z"
        yield f'<path d="{outline}" fill="{colours[index % len(colours)]}"/>'


def sprigs(chance: Random, colours: Sequence[str]) -> Iterator[str]:
    for x in (80, 200, 320):
        top = chance.randint(80, 190)
        yield f'<path d="M{x} 400V{top}" stroke="{colours[1]}" stroke-width="3"/>'
        yield f'<circle cx="{x}" cy="{top - 18}" r="22" fill="{colours[0]}"/>'
        for y, side in product(range(top + 65, 400, 50), (-50, 50)):
            yield f'<path d="M{x} {y}q0 -44 {side} -44q0 44 {-side} 44" fill="{chance.choice(colours[1:])}"/>'


def plates(chance: Random, colours: Sequence[str]) -> Iterator[str]:
    for x, y in product((84, 200, 316), repeat=2):
        for radius, colour in zip((52, chance.randint(30, 42), 14), chance.sample(colours, 3), strict=True):
            yield f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def _tiles(chance: Random, colours: Sequence[str], outline: str) -> Iterator[str]:
    across = chance.choice((3, 4, 5))
    for column, row in product(range(across), repeat=2):
        ground, figure = chance.sample(colours, 2)
        place = (
            f"scale({4 / across:.4f}) translate({column * 100} {row * 100}) rotate({chance.randrange(4) * 90} 50 50)"
        )
        yield f'<g transform="{place}"><path d="M0 0H100V100H0Z" fill="{ground}"/>'
        yield f'<path d="{outline}" fill="{figure}"/></g>'


ORGANIC: tuple[Motif, ...] = (hills, waves, sprigs)
TECHNICAL: tuple[Motif, ...] = (quarter_circles, triangles, orbits, plates, waves)
ANY: tuple[Motif, ...] = (hills, waves, sprigs, quarter_circles, triangles, orbits, arches)
_SUBJECTS_BY_MOTIFS: dict[tuple[Motif, ...], str] = {
    ORGANIC: "Nature|Gardening|Children's|Poetry|自然|童书|童書|诗歌|詩歌",
    TECHNICAL: "Programming|Algorithms|Networks|Databases|Machine learning|Security|计算机|人工智能|数学",
    (plates, sprigs, quarter_circles): "Cookery|饮食|飲食",
    (orbits, arches, hills): "Science fiction|科幻",
}


def motifs_for(subject: str) -> tuple[Motif, ...]:
    return next((motifs for motifs, subjects in _SUBJECTS_BY_MOTIFS.items() if subject in subjects.split("|")), ANY)
