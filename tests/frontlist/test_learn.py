"""`frontlist learn`, and examples files as people save them."""

import json

import pytest

PAGE = """<meta charset="utf-8"><ul>
<li><a href="/b/1">海潮</a><p>Ann Reed</p><p>12.50</p></li><li><a href="/b/2">Salt</a><p>Bo Lin</p><p>9.00</p></li>
<li><a href="/b/3">Socks</a><p>Acme</p><p>1.00</p></li></ul><script>show("Moths")</script>"""
ROW = {"page": "pages/new.html", "fields": {"title": ["海潮"], "author": ["Ann Reed"], "price": ["12.50"]}}
LINE = json.dumps(ROW, ensure_ascii=False)


@pytest.fixture
def learn(frontlist, tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/new.html").write_text(PAGE, encoding="utf-8")

    def run(examples, *options, status=0):
        (tmp_path / "marks.jsonl").write_bytes(examples if isinstance(examples, bytes) else examples.encode())
        return frontlist("learn", tmp_path / "marks.jsonl", "-o", tmp_path / "press.xml", *options, status=status)

    return run


@pytest.fixture
def found(frontlist, tmp_path):
    arguments = ("extract", tmp_path / "press.xml", tmp_path / "pages/new.html", "--raw")
    return lambda: [line["fields"] for line in frontlist.lines(*arguments)]


@pytest.mark.parametrize(
    "saved",
    [
        LINE,
        f"\r\n{LINE}\r\n\r\n".encode("utf-8-sig"),
        LINE.encode("utf-16"),
        "# the spring list\n" + json.dumps([ROW], indent=2),
        '{"Page": "pages\\new.html", "note": 1, "Fields": {"title": " 海潮", "author": "Ann Reed", "price": 12.50}},',
        LINE.replace("title", "Title").replace("author", "AUTHOR"),
    ],
    ids=["clean", "notepad", "utf-16", "array", "typed", "capitals"],
)
def test_an_examples_file_gives_a_config_that_extract_runs(learn, found, saved):
    assert "find 3 records on 1 page" in learn(saved).stderr
    assert found()[1] == {"title": ["Salt"], "author": ["Bo Lin"], "price": ["9.00"]}


def test_a_rejected_record_stays_out(learn, found):
    learn(LINE + '\n{"page": "pages/new.html", "fields": {"title": ["Socks"]}, "reject": true}')
    assert [record["title"] for record in found()] == [["海潮"], ["Salt"]]


def test_a_dtd_names_what_no_example_marks(learn, tmp_path):
    (tmp_path / "book.dtd").write_text("<!ELEMENT book (title, author*, price, isbn)>")
    assert "“isbn” has no rule" in learn(LINE, "--schema", tmp_path / "book.dtd").stderr


def test_explain_shows_the_winner_and_the_rule_that_overlapped(learn):
    author = learn(LINE, "--explain").stdout.split("record/author")[1].split("\n\n")[0]
    assert "chosen" in author
    assert "overlaps “price”" in author


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("\n" + LINE.replace("Ann Reed", "Zed"), "line 2: the author “Zed” is not on"),
        (LINE.replace("海潮", "Moths"), "Only a script holds it"),
        (LINE.replace("new.html", "old.html"), "old.html cannot be read"),
        (LINE[:-1], "line 1: this is not JSON"),
        (LINE.encode("gbk"), "Save the file as UTF-8"),
        ('{"page": "pages/new.html", "title": "Salt"}', "no “fields” object"),
        ("", "there is no example"),
    ],
)
def test_a_bad_example_is_named_and_nothing_is_written(learn, tmp_path, saved, message):
    assert message in learn(saved, status=2).stderr
    assert not (tmp_path / "press.xml").exists()
