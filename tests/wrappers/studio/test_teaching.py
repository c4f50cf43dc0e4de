import json

import pytest

from wrappers.config.reader import parse_config
from wrappers.config.types import Rules
from wrappers.extract.page import Page
from wrappers.learn.scopes import text_of
from wrappers.studio.marks import Mark, RefusedError, Sheet
from wrappers.studio.members import NO_FIELDS
from wrappers.studio.preview import preview
from wrappers.studio.teaching import Lesson

TITLES = ["Owls at Dusk", "Moth Light", "The Salt Road", "Winter Bees", "A Dry Well"]
AUTHORS = ["Ann Lee", "Bo Chen", "Cy Okafor", "Di Moreau", "Ed Novak"]
PRICES = ["£10.00", "£11.50", "£12.00", "£13.25", "£14.00"]
BOOKS = list(enumerate(zip(TITLES, AUTHORS, PRICES, strict=True)))
LAYOUTS = {
    "cards": '<div class="card"><h3><a href="/b/{n}">{t}</a></h3><p class="by">{a}</p><b>{p}</b></div>',
    "rows": '<tr><td><a href="/b/{n}">{t}</a></td><td>{a}</td><td>{p}</td></tr>',
    "siblings": '<h3><a href="/b/{n}">{t}</a></h3><p class="by">{a}</p><p class="cost">{p}</p>',
    "one line": '<li><a href="/b/{n}">{t}</a>, by {a} ({p})</li>',
}
CARDS = """<record css=".card"><field name="title" css="h3"/><field name="link" css="a"/>
  <field name="author" css=".by"/><field name="price" css="b"/></record>"""


def listing(layout="cards"):
    items = "".join(LAYOUTS[layout].format(n=n, t=t, a=a, p=p) for n, (t, a, p) in BOOKS)
    return f"<table>{items}</table>" if layout == "rows" else f"<main>{items}</main>"


class Bench:
    """One page, and a person who points at words on it."""

    def __init__(self, html, rules=None, part="list"):
        self.sheet = Sheet(Page("https://press.example/", f'<nav><a href="/">Home</a></nav>{html}'), part)
        given = rules and parse_config(f"<config>{rules}</config>".encode(), "press").books.rules
        self.lesson = Lesson(given or Rules(NO_FIELDS))

    def mark(self, path, words):
        *_, element = (node for node in self.sheet.elements if words in "".join(node.itertext()))
        mark = Mark(self.sheet, self.sheet.numbers[element], tuple(path.split("/")))
        return mark if text_of("", mark.spot) == words else Mark(self.sheet, mark.number, mark.path, words)

    def point(self, path, words, adds=False):
        self.lesson = self.lesson.with_mark(self.mark(path, words), [self.sheet], adds)

    def reject(self, title):
        (row,) = (row for row in self.rows if row.values("title") == [title])
        self.lesson = self.lesson.without_row(row, self.sheet, [self.sheet])

    @property
    def rows(self):
        return preview(self.lesson.rules, self.sheet).rows

    def column(self, path):
        return [" + ".join(row.values(path)) for row in self.rows]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_book_is_pointed_out_and_the_others_follow(layout):
    bench = Bench(listing(layout))
    for field, words in (("title", TITLES[1]), ("author", AUTHORS[1]), ("price", PRICES[1])):
        bench.point(field, words)
    assert [bench.column(field) for field in ("title", "author", "price")] == [TITLES, AUTHORS, PRICES]
    assert bench.column("link") == [f"/b/{n}" for n, _ in BOOKS]
    for row in bench.rows:
        for outline in row.outlines:
            assert outline.text is None or outline.text in "".join(bench.sheet.elements[outline.number].itertext())
        assert len(row.outlines) == 4


def test_a_correction_changes_one_field_and_the_newest_mark_wins():
    bench = Bench(listing().replace("</b>", "</b><i>£1.00</i>"), CARDS)
    *others, _ = bench.lesson.rules.records.fields
    bench.point("price", "£1.00")
    assert bench.column("price") == ["£1.00"] * 5
    bench.point("price", PRICES[4])
    assert bench.column("price") == PRICES
    assert list(bench.lesson.rules.records.fields[:-1]) == others
    assert len(bench.lesson.marks) == 1


def test_filling_an_empty_cell_keeps_the_other_rows():
    bench = Bench(listing().replace("<b>£12.00</b>", '<em class="sale">£6.00</em>'), CARDS)
    bench.point("price", "£6.00")
    assert bench.column("price") == [*PRICES[:2], "£6.00", *PRICES[3:]]


def test_a_wrong_value_is_disowned():
    page = listing().replace('<p class="by">Cy Okafor</p>', '<p class="flash">Signed copies</p>')
    bench = Bench(page, CARDS.replace('css=".by"', 'css="p"'))
    mark = Mark(bench.sheet, bench.mark("title", TITLES[2]).number, ("author",), claim="none")
    bench.lesson = bench.lesson.with_mark(mark, [bench.sheet])
    assert bench.column("author") == [*AUTHORS[:2], "", *AUTHORS[3:]]


def test_pointing_at_one_of_two_values_drops_the_other_and_shift_adds_it():
    bench = Bench(listing().replace("<b>", '<p class="by tr">Flo Weiss</p><b>'), CARDS)
    bench.point("author", AUTHORS[4])
    assert bench.column("author") == AUTHORS
    bench.point("author", "Flo Weiss", adds=True)
    assert bench.column("author") == [f"{author} + Flo Weiss" for author in AUTHORS]


def test_a_title_that_the_list_cuts_short_is_read_in_full():
    page = "".join(
        f'<li><a href="/{n}" title="{t}">{t if len(t) < 12 else t[:9] + "..."}</a></li>' for n, (t, *_) in BOOKS
    )
    bench = Bench(f"<ul>{page}</ul>")
    bench.point("title", "Moth Light")
    assert bench.column("title") == TITLES


def test_a_missed_book_is_taken_in():
    bench = Bench(listing().replace('class="card"', 'class="lead"', 1), CARDS)
    bench.point("title", TITLES[0])
    assert (bench.column("title"), bench.column("price")) == (TITLES, PRICES)


def test_rejecting_a_row_of_a_side_bar_drops_its_like():
    adverts = "".join(f'<div class="card"><h3>{words}</h3></div>' for words in ("Jobs", "Events"))
    bench = Bench(f"{listing()}<aside>{adverts}</aside>", CARDS)
    bench.reject("Jobs")
    assert (bench.column("title"), bench.column("author")) == (TITLES, AUTHORS)
    assert not bench.lesson.rules.filters


def test_a_row_that_is_built_like_the_books_is_rejected_by_its_words():
    bench = Bench(listing().replace("Winter Bees", "Gift card (£5+)"), CARDS)
    bench.reject("Gift card (£5+)")
    assert bench.column("title") == [title for title in TITLES if title != "Winter Bees"]


@pytest.mark.parametrize("part", ["list", "detail"])
def test_a_repeating_group(part):
    def formats(n):
        return "".join(f"<li><i>{kind}</i> <u>{n}{at}-X</u></li>" for at, kind in enumerate(("Cloth", "Paper")))

    books = range(3 if part == "list" else 1)
    page = "".join(f'<div class="card"><h3>{TITLES[n]}</h3><ul>{formats(n)}</ul></div>' for n in books)
    bench = Bench(page, CARDS if part == "list" else None, part)
    bench.point("formats/isbn", f"{books[-1]}0-X")
    bench.point("formats/format", "Cloth")
    expected = [[{"isbn": [f"{n}0-X"], "format": ["Cloth"]}, {"isbn": [f"{n}1-X"], "format": ["Paper"]}] for n in books]
    assert [row.record["formats"] for row in bench.rows] == expected
    for path in (("formats", "isbn"), ("formats", "format")):
        bench.lesson = bench.lesson.without_field(path, [bench.sheet])
    assert "formats" not in [rule.name for rule in bench.lesson.rules.records.fields]


def test_a_regex_config_can_be_corrected_by_pointing():
    pattern = '<regex><![CDATA[<td><a href="(?<link>[^"]+)">(?<title>.+?)</a></td><td>(?<author>.*?)</td>]]></regex>'
    bench = Bench(listing("rows"), pattern)
    assert [len(row.outlines) for row in bench.rows] == [3] * 5
    bench.point("price", PRICES[0])
    assert [bench.column(field) for field in ("title", "author", "price")] == [TITLES, AUTHORS, PRICES]


def test_a_field_that_few_rows_have_survives_that():
    pattern = "<regex><![CDATA[<a href=./b/..>(?<title>.+?)</a></td><td>(?<author>.*?)</td>]]></regex>"
    page = listing("rows")
    for author in AUTHORS[1:4]:
        page = page.replace(author, "")
    bench = Bench(page, pattern)
    bench.point("price", PRICES[0])
    assert bench.column("author") == [AUTHORS[0], "", "", "", AUTHORS[4]]


@pytest.mark.parametrize(
    ("field", "words", "cause"), [("link", "Ann Lee", "no-link"), ("cover", "Ann Lee", "no-picture")]
)
def test_what_cannot_be_marked_is_refused(field, words, cause):
    with pytest.raises(RefusedError, match=cause):
        Bench(listing(), CARDS).point(field, words)


def test_a_mark_far_from_any_book_spoils_nothing():
    with pytest.raises(RefusedError, match="outside"):
        Bench(f"{listing()}<footer><p>Free delivery over £25</p></footer>", CARDS).point("price", "£25")


@pytest.mark.parametrize("name", ["douban-tag", "gihyo-new", "hanbit-new", "sevenseas"])
def test_one_click_finds_the_titles_of_a_real_page(corpus, name):
    folder = corpus / "list-pages" / name
    truth = list(map(json.loads, (folder / "truth.jsonl").read_text(encoding="utf-8").splitlines()))
    titles = [line["fields"]["title"][0] for line in truth if line["page"] == truth[0]["page"]]
    sheet = Sheet(Page.decode("", (folder / truth[0]["page"]).read_bytes()), "list")
    place = next(place for place in sheet.scope.find("title", titles[0]) if not place.attribute)
    lesson = Lesson(Rules(NO_FIELDS)).with_mark(
        Mark(sheet, sheet.numbers[place.element], ("title",), titles[0]), [sheet]
    )
    found = ["".join(row.values("title")[0].split()) for row in preview(lesson.rules, sheet).rows]
    assert len(found) == len(titles)
    assert all(text.startswith("".join(title.split())[:4]) for text, title in zip(found, titles, strict=True))
