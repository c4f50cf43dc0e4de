import json
from dataclasses import asdict

from wrappers.schema.json_form import listing_to_json
from wrappers.schema.listings import to_listings
from wrappers.schema.publishers import parse_publisher
from wrappers.schema.titles import parse_title
from wrappers.schema.types import Conventions


def test_real_spellings(corpus):
    cases = list(map(json.loads, (corpus / "spellings.jsonl").read_text(encoding="utf-8").splitlines()))
    assert cases
    assert [(case["raw"], read(case)) for case in cases] == [(case["raw"], case["right"]) for case in cases]


def read(case):
    if case["field"] == "title":
        title = parse_title(case["raw"])
        return {"title": title.name} | said(title, "edition", "volume", "set_of")
    if case["field"] == "publisher":
        return said(parse_publisher(case["raw"]), "name", "edition", "published")
    # The one date that leaves its order open is from an American shop.
    [listing] = to_listings({"title": ["A"], case["field"]: [case["raw"]]}, "site", Conventions(day_first=False))
    return listing_to_json(listing)["contributors" if case["field"] == "author" else case["field"]]


def said(parsed, *names):
    return {name: value for name, value in asdict(parsed).items() if name in names and value is not None}
