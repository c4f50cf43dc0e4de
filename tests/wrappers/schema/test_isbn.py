import pytest

from wrappers.schema.isbn import LOST_DIGITS, isbn_fault, parse_isbn


@pytest.mark.parametrize(
    "text",
    [
        "0-8065-1328-4",
        "0806513284",
        "806513284",
        "806513284.0",
        "9780806513287",
        "9780806513287.0",
        "9.780806513287E+12",
        "ISBN-13: 978-0-8065-1328-7",
        "ISBN-10 0806513284",
        "ISBN139780806513287",
        "urn:isbn:9780806513287",
        "ＩＳＢＮ９７８－０－８０６５－１３２８－７",
        "978–0–8065–1328–7 (pbk.)",
        "978 0 8065 1328 7 C3055",
        "0-8065-1328-4/TP·1234",
        "978080651328751995",
        '="0806513284"',
        "9780806513280, 9780806513287",
    ],
)
def test_spellings_of_one_isbn(text):
    assert parse_isbn(text) == "9780806513287"


@pytest.mark.parametrize(
    ("text", "isbn"),
    [
        ("2253002690", "9782253002697"),
        ("9791169605885", "9791169605885"),
        ("978-0-9790173-4-6", "9780979017346"),
        ("080442957x", "9780804429573"),
    ],
)
def test_unusual_but_valid(text, isbn):
    assert parse_isbn(text) == isbn


@pytest.mark.parametrize(
    "text", ["", "B00ABC1234", "9780806513280", "978-0-8065-1328-4", "0000000000", "4006381333931", "9790260000438"]
)
def test_refused(text):
    assert parse_isbn(text) is None


def test_digits_lost_in_a_spreadsheet_are_named_as_the_cause():
    assert parse_isbn("9.78081E+12") is None
    assert isbn_fault("9.78081E+12") == LOST_DIGITS != isbn_fault("123")
