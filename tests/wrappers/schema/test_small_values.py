import pytest

from wrappers.schema.formats import parse_format
from wrappers.schema.languages import parse_language
from wrappers.schema.pages import parse_pages


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("352.0", 352),
        ("1,024 pages", 1024),
        ("xii, 310 p. : ill. ; 24 cm", 310),
        ("A5判／288ページ", 288),
        ("Pages: 96", 96),
        ("0", None),
        ("3 volumes", None),
    ],
)
def test_pages(text, pages):
    assert parse_pages(text) == pages


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Mass Market Paperback", "paperback"),
        ("https://schema.org/Hardcover", "hardback"),
        ("精裝", "hardback"),
        ("PDF + ePub", "ebook"),
        ("Digital audio", "audiobook"),
        ("Print + eBook", "Print + eBook"),
        ("Board book", "Board book"),
    ],
)
def test_formats(text, name):
    assert parse_format(text) == name


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("en_US", "en"),
        ("per", "fa"),
        ("简体中文", "zh"),
        ("Polski", "pl"),
        ("Welsh", "cy"),
        ("haw", "haw"),
        ("?", None),
    ],
)
def test_languages(text, code):
    assert parse_language(text) == code
