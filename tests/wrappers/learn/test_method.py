"""Zhi and Chen's method: schemas, nested sets, the segments, implication and overlap."""

import pytest

from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.learn.candidates import levels, segments
from wrappers.learn.display import Display
from wrappers.learn.dtd import read_dtd
from wrappers.learn.examples import Example
from wrappers.learn.learner import learn
from wrappers.learn.paths import implies, overlapped
from wrappers.learn.schema import Atom, Set, Tuple

SHELF = [
    {"title": [title], "format": [{"isbn": [isbn], "price": [price]} for isbn, price in formats]}
    for title, formats in {
        "Tides": [("9780306406157", "$30.00"), ("9781861972712", "$12.00")],
        "Salt Roads": [("9780140449136", "$9.50")],
        "Winter Maps": [("9780262033848", "$41.00"), ("9780131103627", "$18.00"), ("9780201633610", "$7.00")],
    }.items()
]
NESTINGS = {
    "each level has a node": ("<div class='book'><h2>{}</h2><ul>{}</ul></div>", "<li><i>{}</i> <b>{}</b></li>"),
    "the set has none": ("<div><h2>{}</h2><p><i>In</i> <b>print</b></p>{}</div>", "<p><i>{}</i> <b>{}</b></p>"),
    "the members have none": ("<div><h2>{}</h2><dl>{}</dl></div>", "<dt>{}</dt><dd>{}</dd>"),
    "no level has one": ("<h2>{}</h2>{}", "<i>{}</i> <b>{}</b><br>"),
}


@pytest.fixture
def dtd(tmp_path):
    def read(text):
        (tmp_path / "record.dtd").write_text(text)
        return read_dtd(tmp_path / "record.dtd")

    return read


def shelf(nesting):
    book, member = NESTINGS[nesting]
    formats = ("".join(member.format(*each["isbn"], *each["price"]) for each in b["format"]) for b in SHELF)
    return Page("", "<body>" + "".join(book.format(*b["title"], text) for b, text in zip(SHELF, formats, strict=True)))


@pytest.mark.parametrize("marked", [0, 1])
@pytest.mark.parametrize("nesting", NESTINGS)
def test_sets_nest_with_or_without_nodes_of_their_own(nesting, marked):
    page = shelf(nesting)
    assert extract(learn([Example(page, SHELF[marked])]).rules, page).records == SHELF


@pytest.mark.parametrize("marked", [0, 2])
def test_a_real_table_of_contents_gives_sessions_papers_and_authors(corpus, dtd, marked):
    def texts(node, path):
        return [" ".join("".join(found.itertext()).split()) for found in node.xpath(path)]

    page = Page.decode("", (corpus / "formats/html/dblp-contents.html").read_bytes())
    parts = {"author": "span[@itemprop='author']", "title": "span[@class='title']"}
    sessions = [
        {
            "name": texts(header, "h2"),
            "paper": [
                {name: texts(cite, path) for name, path in parts.items()} for cite in header.getnext().iter("cite")
            ],
        }
        for header in page.tree.xpath("//header[h2]")
    ]
    schema = dtd("<!ELEMENT contents (session*)><!ELEMENT session (name, paper*)><!ELEMENT paper (author*, title)>")
    assert len(sessions) == 14
    assert extract(learn([Example(page, sessions[marked])], schema=schema).rules, page).records == sessions


def test_a_dtd_is_a_tree_of_atoms_tuples_and_sets(dtd):
    text = """<!-- a shop --><!ELEMENT books (book*)><!ELEMENT book (title, authors, offer*)>
      <!ELEMENT title (#PCDATA)><!ELEMENT authors (author*)><!ELEMENT offer (isbn, price)>"""
    offers = Set("offer", Tuple("offer", (Atom("isbn"), Atom("price"))))
    assert dtd(text) == Tuple("book", (Atom("title"), Set("authors", Atom("author")), offers))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n<!ELEMENT book (title | name)>", "line 2: the declaration of “book” cannot be used"),
        ("<!ELEMENT all (part*)><!ELEMENT part (name, part*)>", "“part” contains itself"),
        ("title, author", "there is no <!ELEMENT>"),
    ],
)
def test_a_dtd_that_cannot_be_used_says_why(dtd, text, message):
    with pytest.raises(InputError, match=message):
        dtd(text)


def test_the_schema_says_that_one_marked_value_is_one_of_a_set(dtd):
    page = Page(
        "", "<div><h2>Soup</h2><ul><li>leek</ul></div><div><h2>Pie</h2><ul><li>flour<li>fat<li>plums</ul></div>"
    )
    schema = dtd("<!ELEMENT dish (name, part*, time)>")
    learned = learn([Example(page, {"name": ["Soup"], "part": ["leek"]})], schema=schema)
    assert extract(learned.rules, page).records[1] == {"name": ["Pie"], "part": ["flour", "fat", "plums"]}
    assert learned.warnings == ["“time” has no rule, as no example marks it."]
    with pytest.raises(InputError, match="“cook” is not a part of “dish”"):
        learn([Example(page, {"cook": ["Soup"]})], schema=schema)


def test_the_levels_narrow_until_a_rule_no_longer_overlaps():
    root = Page("", "<div class='a'><p>Ann</p><p>Quill</p></div>").tree
    display = Display([root])
    author, publisher = (segments.chain_to(node, root.find("body")) for node in root.iter("p"))
    low, middle, high = levels.three_levels(author, display)
    assert [low.xpath, middle.xpath, high.xpath] == ["div[@class='a']/p", "div[@class='a']/p[1]", "div[1]/p[1]"]
    assert (implies(middle, low), implies(low, middle), implies(high, low)) == (True, False, False)
    others = [("publisher", segments.narrowest_path(publisher, display))]
    assert [overlapped(rule, others) for rule in (low, middle, high)] == ["publisher", None, None]


def test_a_big_boundary_parts_two_sets_that_have_no_nodes():
    def film(name, directors, actors):
        links = ("".join(f"<a>{person}</a>" for person in people) for people in (directors, actors))
        return f"<div><h2>{name}</h2>{'<hr>'.join(links)}</div>"

    page = Page("", film("Dawn", ["Ann", "Bo"], ["Cy", "Di"]) + film("Dusk", ["Eli"], ["Fay", "Gus", "Ida"]))
    learned = learn([Example(page, {"name": ["Dawn"], "director": ["Ann", "Bo"], "actor": ["Cy", "Di"]})])
    found = extract(learned.rules, page).records[1]
    assert found == {"name": ["Dusk"], "director": ["Eli"], "actor": ["Fay", "Gus", "Ida"]}
    assert any("big boundary" in verdict.origin for choice in learned.choices for verdict in choice.winners)


def test_examples_that_contradict_each_other_are_named_and_the_first_stays_right():
    page = Page("", "<li><h2>Tides</h2><p>Ann</p><p>Bo</p><li><h2>Salt</h2><p>Eve</p><p>Di</p>")
    first, second = {"title": ["Tides"], "by": ["Ann"]}, {"title": ["Tides"], "by": ["Bo"]}
    learned = learn([Example(page, first), Example(page, second, where="line 2")])
    assert extract(learned.rules, page).records[0] == first
    assert learned.warnings == ["line 2: no safe rule gives this “by” as well as the other examples'."]
