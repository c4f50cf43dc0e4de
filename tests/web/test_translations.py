"""Each .po file beside the source that it translates."""

import re

import pytest

from tests.support.texts import marked_texts, sentences_below
from web.language import ENGLISH, LANGUAGES, po_file, speaking
from web.relay import CONTEXT, PLACEHOLDER, relayed, relayed_phrase
from wrappers.errors import FetchError


@pytest.fixture(params=[language for language in LANGUAGES if language != ENGLISH])
def entries(request):
    return [entry for entry in po_file(request.param) if entry.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_marked_texts_and_no_others_are_translated(entries):
    marked = set(marked_texts())
    translated = {entry.id for entry in entries if not entry.context and all(forms(entry.string)) and not entry.fuzzy}
    untranslated, stale = marked - translated, translated - marked
    assert not untranslated, "\n".join(map(repr, untranslated))
    assert not stale, "\n".join(map(repr, stale))


def test_each_relayed_pattern_is_still_said_below(entries):
    said, patterns = sentences_below(), [entry.id for entry in entries if entry.context == CONTEXT]
    assert patterns
    assert [pattern for pattern in patterns if PLACEHOLDER.sub("{}", pattern) not in said] == []


def test_translations_keep_placeholders_and_markup(entries):
    def kept(text):
        """A stray % counts too, as it would break the formatting."""
        return sorted(part for part in re.findall(r"%\(\w+\)\w|%.?|<[^<>]+>", text) if not part.startswith("%(_"))

    pairs = [(forms(entry.id)[-1], translation) for entry in entries for translation in forms(entry.string)]
    assert [pair for pair in pairs if not pair[1] or kept(pair[0]) != kept(pair[1])] == []


def test_no_relayed_pattern_hides_another(entries):
    def filled(text):
        return PLACEHOLDER.sub(lambda name: "7", text)

    patterns = [entry for entry in entries if entry.context == CONTEXT]
    with speaking("zh-CN"):
        said = [relayed_phrase(filled(entry.id)).striptags() for entry in patterns]
    assert said == [re.sub(r"\s+", " ", filled(entry.string)).strip() for entry in patterns]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (
            FetchError("the site answered 404", where="http://a.example/x", remedy="Check the address in a browser."),
            "http://a.example/x：网站返回状态码 404。请在浏览器中核对网址。",
        ),
        (
            "On the books' own pages: Learned again on 1 known book: the place of the records, title, shelfmark.",
            "图书详情页：已根据 1 种已收录图书重新学习：记录所在位置、书名、shelfmark。",
        ),
        ("The page is about one book, “Dr. <b>No”, and is no list.", "这是《Dr. &lt;b&gt;No》的详情页，不是图书列表。"),
        ("It is empty. Ask <me> later.", '文件是空的。<span lang="en">Ask &lt;me&gt; later.</span> '),
        ("馆藏.csv: a new cause.", '<span lang="en">馆藏.csv: a new cause.</span> '),
        ("没有收到文件. 请选择文件后重新上传。", "没有收到文件。请选择文件后重新上传。"),
    ],
)
def test_a_message_from_below_is_translated_sentence_by_sentence(message, expected):
    assert relayed(message) == str(message)
    with speaking("zh-CN"):
        assert relayed(message) == expected
