"""The XML and JSON forms hold whatever the parsers produce."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from wrappers.schema.json_form import listing_from_json, listing_to_json
from wrappers.schema.listings import to_listings
from wrappers.schema.types import Conventions, Listing
from wrappers.schema.xml import BOOKS_XSD, book_element, listing_element, raw_record, write_books

SCHEMA = etree.XMLSchema(file=str(BOOKS_XSD))
FIELDS = (
    "id title subtitle author translator contributor publisher published isbn price list_price currency pages format "
    "edition series subject language description cover link availability name role amount reason unparsed source other"
)
PIECES = "2025|03|1|0|٣|-|/|.|,| |\n|\x00|\ud800|(|)|;|$|¥|KWD|年|著|译|等|王小禾|·|Reed|Jr.|by| and |eds|en|http://|<&|0806513284"

texts = st.text(max_size=12) | st.lists(st.sampled_from(PIECES.split("|")), max_size=7).map("".join)
names = st.sampled_from(FIELDS.split()) | st.text(max_size=2)
groups = st.dictionaries(names, st.lists(texts, max_size=2), max_size=4)
records = st.dictionaries(names, st.lists(texts | groups, max_size=3), max_size=10)
listings = st.builds(
    to_listings,
    records.map(lambda record: {"title": ["Tides"]} | record),
    st.just("press"),
    st.builds(Conventions, language=st.none() | texts, currency=st.none() | texts, publisher=st.none() | texts),
)
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def document(elements):
    root = etree.fromstring(b"".join(write_books(elements)))
    SCHEMA.assertValid(root)
    return root


@quick
@given(listings)
def test_xml_validates_and_imports_without_loss(found):
    root = document(map(listing_element, found))
    assert [again for element in root for again in to_listings(raw_record(element), "press", Conventions())] == found


@quick
@given(listings)
def test_json_round_trip(found):
    assert [listing_from_json(json.loads(json.dumps(listing_to_json(listing)))) for listing in found] == found


def test_a_book_holds_its_facts_and_then_its_listings():
    [listing] = to_listings({"title": ["潮汐"], "price": ["59.00元"]}, "press", Conventions())
    [book] = document([book_element(listing, [listing, listing], id="b1", work="w1", firstSeen="2025-03-14T09:00:00Z")])
    assert [child.tag for child in book] == ["title", "listing", "listing"]
    assert (book.get("work"), book.findtext("listing/price")) == ("w1", "59.00")


def test_json_has_every_key_and_needs_few():
    listing = listing_from_json({"source": "press", "title": "Tides"})
    assert listing == Listing(source="press", title="Tides")
    assert set(listing_to_json(listing)) == set(Listing.__dataclass_fields__) - {"raw"}
