import time
from decimal import Decimal

import pytest

from wrappers.schema.dates import UNKNOWN_DAY_ORDER
from wrappers.schema.isbn import LOST_DIGITS
from wrappers.schema.listings import to_listings
from wrappers.schema.types import Contributor, Conventions, Price, Unparsed


def read(conventions=None, **fields):
    return to_listings({"title": ["Tides"], **fields}, "press", conventions or Conventions())


def test_no_title_no_listing():
    assert read(title=[" \u200b"], isbn=["0806513284"]) == []


def test_a_bad_value_is_reported_and_the_record_kept():
    [listing] = read(isbn=["9.78081E+12"], price=["ask"], link=["javascript:buy()"], published=["01/02/2025"])
    assert (listing.isbn, listing.price, listing.link, listing.published) == (None, None, None, "2025")
    assert {item.field for item in listing.unparsed} == {"isbn", "price", "link", "published"}
    assert Unparsed("isbn", "9.78081E+12", LOST_DIGITS) in listing.unparsed
    assert Unparsed("published", "01/02/2025", UNKNOWN_DAY_ORDER) in listing.unparsed


def test_several_values():
    [listing] = read(isbn=["none", "0806513284", "2253002690"], description=["One.", "Two."], subject=["Sea", "Sea"])
    assert (listing.isbn, listing.description, listing.subjects) == ("9780806513287", "One.\nTwo.", ("Sea",))


def test_conventions_settle_only_what_is_unsaid():
    site = Conventions(language="en-GB", currency="GBP", publisher="Press", day_first=True)
    [unsaid] = read(site, price=["5"], published=["01/02/2025"])
    [said] = read(site, price=["5"], currency=["eur"], publisher=["Imprint"], language=["French"])
    assert (unsaid.language, unsaid.price.currency, unsaid.publisher) == ("en", "GBP", "Press")
    assert unsaid.published == "2025-02-01"
    assert (said.language, said.price.currency, said.publisher, said.extras) == ("fr", "EUR", "Imprint", ())


def test_each_format_is_a_listing_that_inherits_the_rest():
    formats = [{"format": ["Hardcover"]}, {"format": ["EPUB"], "price": ["$9"]}]
    print_book, ebook = read(author=["Ann Reed"], price=["$20"], formats=formats)
    assert (print_book.format, print_book.price) == ("hardback", Price(Decimal(20), "USD"))
    assert (ebook.format, ebook.price) == ("ebook", Price(Decimal(9), "USD"))
    assert print_book.contributors == ebook.contributors == (Contributor("Ann Reed"),)
    assert ebook.raw["formats"] == formats


def test_a_contributor_group_is_one_person():
    [listing] = read(
        author=[{"name": ["Reed, Ann"]}, {"name": ["Salt and Light"]}],
        contributors=[{"name": ["Bob Stone"], "role": ["B06"]}],
        illustrator=["Cy Twist"],
    )
    assert listing.contributors == (
        Contributor("Ann Reed"),
        Contributor("Salt and Light"),
        Contributor("Bob Stone", "translator"),
        Contributor("Cy Twist", "illustrator"),
    )


def test_other_fields_and_groups_are_extras():
    [listing] = read(rating=["4"], award=[{"name": ["Gull"], "year": ["2024"]}])
    assert listing.extras == (("award.name", "Gull"), ("award.year", "2024"), ("rating", "4"))


@pytest.mark.parametrize("unit", ["9", "9-", "978 ", "1,", "(", "a, ", "A.", "著", "王 ", "·", "edited ", "$ ", "dr "])
def test_long_repetitive_text_is_read_quickly(unit):
    texts = [unit * (3900 // len(unit)), unit * 50_000]
    fields = dict.fromkeys(("author", "isbn", "published", "price", "pages", "format", "link"), texts)
    started = time.process_time()
    assert len(read(**fields)) == 1
    assert time.process_time() - started < 2


def test_a_person_in_a_group_is_turned_round_but_never_split():
    names = ["Quill, Ada", "Reed and Stone", "Ann Reed, Bob Stone"]
    [listing] = read(contributors=[{"name": [name], "role": ["author"]} for name in names])
    assert [person.name for person in listing.contributors] == ["Ada Quill", *names[1:]]
