"""Draws a book's cover as a self-contained SVG: a picture, the title and the author."""

import re
import textwrap
from collections.abc import Iterator
from html import escape
from random import Random
from typing import NamedTuple
from unicodedata import east_asian_width

from frontlist.demo.book import DemoBook
from frontlist.demo.cover_art import SIDE, motifs_for

WIDTH, HEIGHT = SIDE, 600
TEXT_WIDTH, TITLE_HEIGHT = 344, 132
PICTURE_HEIGHT = 380
LEADING = 1.15
SERIF = "Georgia, 'Noto Serif', 'Songti SC', 'Noto Serif CJK SC', SimSun, serif"
SANS = "'Avenir Next', 'Helvetica Neue', Arial, 'PingFang SC', 'Noto Sans CJK SC', 'Microsoft YaHei', sans-serif"
# The viewer chooses the font, so allow for a wide one.
LATIN_LETTER_EMS = 0.6


class Palette(NamedTuple):
    paper: str
    ink: str
    accents: tuple[str, str, str, str]


PALETTES = (
    Palette("#f6efe0", "#22313f", ("#e2583e", "#2f6f73", "#e9b44c", "#22313f")),
    Palette("#14263f", "#f7eed9", ("#f2b84b", "#3e6c99", "#8fb8c9", "#e9dfc7")),
    Palette("#1f3d34", "#f4ecd6", ("#eba83a", "#6f9e72", "#c9d6a3", "#3f6b55")),
    Palette("#f7e3d7", "#4a2238", ("#d9574a", "#7d3453", "#eea282", "#4a2238")),
    Palette("#a8322a", "#fdf1dc", ("#f6c667", "#5e1c1c", "#e57a4d", "#fae6c4")),
    Palette("#e6eeea", "#1c3b45", ("#ee7b54", "#1c5d6b", "#7fb5ad", "#f3cf83")),
    Palette("#2b2140", "#f8ebdd", ("#f5a65b", "#6c4f8f", "#d9738c", "#f3d9c4")),
    Palette("#f0c24b", "#26231f", ("#c8452d", "#26231f", "#fbf1d8", "#3d7a78")),
    Palette("#1d1f24", "#f3efe6", ("#f0503c", "#4a8f9c", "#e8e0cd", "#d9a441")),
    Palette("#fbf8f0", "#1d3461", ("#d1495b", "#1d3461", "#5b8cc0", "#c4d8ea")),
    Palette("#0f5560", "#fbf2dd", ("#ff9466", "#0a353d", "#56b3a8", "#f5e2b0")),
    Palette("#ebe6d1", "#33402a", ("#c1602f", "#556b3d", "#a3ad6b", "#dcb65c")),
)


def draw_cover(book: DemoBook) -> str:
    """The formats of one title share a design."""
    chance = Random(book.full_title)
    palette = chance.choice(PALETTES)
    motif = chance.choice(motifs_for(book.subject))
    picture_top, text_top = chance.choice(((0, PICTURE_HEIGHT), (HEIGHT - PICTURE_HEIGHT, 0)))
    anchor, x = chance.choice((("middle", WIDTH // 2), ("start", (WIDTH - TEXT_WIDTH) // 2)))
    font = chance.choice((SERIF, SERIF, SANS))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}">'
        f"<title>{escape(book.full_title)} (an invented book)</title>"
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{palette.paper}"/>'
        f'<svg y="{picture_top}" width="{WIDTH}" height="{PICTURE_HEIGHT}" viewBox="0 0 {SIDE} {SIDE}"'
        f' preserveAspectRatio="xMidYMid slice">{"".join(motif(chance, palette.accents))}</svg>'
        f'<g transform="translate({x} {text_top})" fill="{palette.ink}" font-family="{font}" text-anchor="{anchor}">'
        f"{''.join(_lettering(book))}</g></svg>"
    )


def _lettering(book: DemoBook) -> Iterator[str]:
    size, lines = _fitted_title(book)
    leading = size * LEADING
    top = 24 + (TITLE_HEIGHT - leading * len(lines)) / 2
    for index, line in enumerate(lines):
        yield f'<text y="{top + size * 0.9 + index * leading:.0f}" font-size="{size}">{escape(line)}</text>'
    byline = "　".join(book.authors) if book.is_chinese else " & ".join(book.authors).upper()
    byline_size = min(20, int(TEXT_WIDTH / (len(byline) * (1.1 if book.is_chinese else 0.8) or 1)))
    yield f'<text y="190" font-size="{byline_size}" letter-spacing="1">{escape(byline)}</text>'


def _fitted_title(book: DemoBook) -> tuple[int, list[str]]:
    """The largest type in which the title fits its panel, and the lines that it makes."""
    for size in range(60, 15, -2):
        if book.is_chinese:
            # With no spaces to show where words end, break only before a bracket or after the particle 的.
            lines = re.split("(?=（)|(?<=..的)(?=...)", book.title)
        else:
            lines = textwrap.wrap(book.title, int(TEXT_WIDTH / (size * LATIN_LETTER_EMS)), break_long_words=False)
        if len(lines) * size * LEADING <= TITLE_HEIGHT and all(_ems(line) * size <= TEXT_WIDTH for line in lines):
            break
    return size, lines


def _ems(text: str) -> float:
    return sum(1 if east_asian_width(character) in "WF" else LATIN_LETTER_EMS for character in text)
