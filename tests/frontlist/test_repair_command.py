import pytest

from tests.wrappers.repair.press import BOOKS, html

CONFIG = """<!-- Ask Ada before changing the delay. -->
<config publisher="Tern">
  <url>https://tern.example/new</url>
  <next css="a.next"/>
  <record css=".book">
    <field name="title" css="h2"/>
    <field name="price" css="b"/>
  </record>
  <detail><field name="title" css="h1"/><field name="author" css=".by"/></detail>
  <fetch delay="5"/>
</config>
"""
OLD = '<div class="book"><h2>{title}</h2><b>£{price}</b></div>'
NEW = '<li class="t"><span class="n">{title}</span> <i>£{price}</i></li>'


@pytest.fixture
def repair(frontlist, tmp_path):
    def run(old, new, *options, status=0, known=None):
        (tmp_path / "tern.xml").write_text(CONFIG, "utf-8")
        (tmp_path / "old.html").write_text(old.text, "utf-8")
        (tmp_path / "new.html").write_text(new.text, "utf-8")
        raw = frontlist("extract", tmp_path / "tern.xml", tmp_path / "old.html", "--raw", "--format", "jsonl", *options)
        (tmp_path / "known.jsonl").write_text(raw.stdout if known is None else known, "utf-8")
        (tmp_path / "old.html").unlink()
        files = (tmp_path / "tern.xml", tmp_path / "new.html", "--known", tmp_path / "known.jsonl")
        return frontlist("repair", *files, "-o", tmp_path / "out.xml", *options, status=status).stderr

    return run


def test_rules_and_paging_are_mended_and_the_rest_is_kept(repair, frontlist, tmp_path):
    said = repair(html(OLD, BOOKS[3:]), html(NEW, around='<ul>{}</ul><a rel="next" href="?p=2">Next</a>'))
    assert "7 known books" in said
    assert "next page" in said
    listings = frontlist.lines("extract", tmp_path / "out.xml", tmp_path / "new.html")
    assert [(one["title"], one["price"]["amount"]) for one in listings] == [(b["title"], b["price"]) for b in BOOKS]
    written = (tmp_path / "out.xml").read_text("utf-8")
    assert all(CONFIG.split("\n")[line].strip() in written for line in (0, 1, 2, 8, 9))


def test_rules_that_still_work_are_written_unchanged(repair, tmp_path):
    assert "still work" in repair(html(OLD, BOOKS[3:]), html(OLD))
    assert (tmp_path / "out.xml").read_text("utf-8") == CONFIG


def test_detail_rules(repair, frontlist, tmp_path):
    new = "<h1>{title}</h1><p>Author: <span class='who'>{author}</span>"
    repair(html("<h1>{title}</h1><p class='by'>{author}", BOOKS[:1]), html(new, BOOKS[:1]), "--detail")
    (tmp_path / "other.html").write_text(html(new, BOOKS[1:2]).text, "utf-8")
    [found] = frontlist.lines("extract", tmp_path / "out.xml", tmp_path / "other.html", "--detail", "--raw")
    assert found["fields"] == {"title": ["Eel Weather"], "author": ["Otto Marsh"]}


@pytest.mark.parametrize(
    ("new", "cause"),
    [(html(NEW, BOOKS[:4], "<h1>Back soon</h1><ul>{}</ul>"), "Back soon"), (html(NEW, BOOKS[3:]), "prove little")],
    ids=["declined", "not sure"],
)
def test_nothing_unverified_is_written(repair, tmp_path, new, cause):
    assert cause in repair(html(OLD, BOOKS[:5]), new, status=1)
    assert not (tmp_path / "out.xml").exists()


@pytest.mark.parametrize(("known", "cause"), [("", "no known record"), ("title,price", "line 1: this is not JSON")])
def test_a_bad_file_of_known_records(repair, known, cause):
    assert cause in repair(html(OLD), html(NEW), known=known, status=2)
