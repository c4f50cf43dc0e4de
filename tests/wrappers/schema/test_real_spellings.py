import json

from wrappers.schema.json_form import listing_to_json
from wrappers.schema.listings import to_listings
from wrappers.schema.types import Conventions


def test_real_spellings(corpus):
    lines = map(json.loads, (corpus / "spellings.jsonl").read_text(encoding="utf-8").splitlines())
    cases = [case for case in lines if case["field"] not in ("title", "publisher")]
    assert cases
    assert [(case["raw"], read(case)) for case in cases] == [(case["raw"], case["right"]) for case in cases]


def read(case):
    # The one date that leaves its order open is from an American shop.
    [listing] = to_listings({"title": ["A"], case["field"]: [case["raw"]]}, "site", Conventions(day_first=False))
    return listing_to_json(listing)["contributors" if case["field"] == "author" else case["field"]]
