import pytest

from mediator.search.highlight import excerpt, highlight
from mediator.search.query import parse_query


def shown(runs):
    return "".join(f"[{text}]" if matched else text for text, matched in runs)


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("geron", "Straße ﬁve <b>[Ge\u0301ron]</b>"),
        ("网络", "計算機[網絡]"),
        ("python编程", "深入[Ｐｙｔｈｏｎ编程]"),
        ("ディープ", "[ﾃﾞｨｰﾌﾟ]ﾗｰﾆﾝｸﾞ"),
        ("c++ story", "C, C# and [C++] [Stories]"),
        ("nodejs oreilly", "[Node.js] by [O’Reilly]"),
        ('"deep work"', "Work on [Deep Work]"),
        ("author:king -it", "It by King"),
    ],
)
def test_marks_the_original_text(query, marked):
    text = marked.replace("[", "").replace("]", "")
    assert shown(highlight(parse_query(query), text)) == marked


def test_an_excerpt_is_cut_at_spaces_around_the_first_match():
    text = "before " * 50 + "needle " + "after " * 50
    assert shown(excerpt(parse_query("needle"), text, 40)) == "…before [needle] after after after after…"


def test_an_excerpt_without_a_match_is_the_opening():
    assert shown(excerpt(parse_query("x"), "书" * 50, 5)) == "书书书书书…"
    assert shown(excerpt(parse_query("x"), "Short.")) == "Short."
