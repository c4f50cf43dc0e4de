import subprocess
import sys

import pytest

from wrappers.schema.dates import UNKNOWN_DAY_ORDER, parse_date, read_date, settle_day_order

COMMON = {
    "2025": ["2025", "2025.0", "©2025", "Spring 2025", "2025年", "2025-00-00", "2025-26", "民國114年", "令和7年"],
    "2025-03": ["2025年3月", "2025-3", "202503", "03/2025", "Mar. 2025", "2025 March", "二〇二五年三月", "2025년 3월"],
    "2025-03-14": [
        "2025-03-14T23:30:00-08:00",
        "2025-03-14T00:00:00+14:00",
        "20250314",
        "2025. 3. 14.",
        "２０２５年３月１４日",
        "2025년 03월 14일",
        "Fri, 14 Mar 2025 23:59:00 -1100",
        "Fri Mar 14 10:00:00 UTC 2025",
        "March 14th 2025",
        "14. März 2025",
        "14 de marzo de 2025",
        "14/03/2025",
        "3/14/2025",
        "3/14/25",
        "2025-03-14, reprinted 2026-01-01",
    ],
}


@pytest.mark.parametrize(("text", "date"), [(text, date) for date, texts in COMMON.items() for text in texts])
def test_precision_is_kept(text, date):
    assert read_date(text) == (date, None)


@pytest.mark.parametrize(("text", "date"), [("14 марта 2025", "2025-03-14"), ("marzec 2025", "2025-03")])
def test_other_languages_get_no_invented_day(text, date):
    assert parse_date(text) == date


@pytest.mark.parametrize("text", ["", "yesterday", "3 days ago", "March 14", "2025-02-30", "2025-13-01", "-1750.0"])
def test_refused(text):
    assert parse_date(text) is None


def test_day_order():
    assert read_date("01/02/2025") == ("2025", UNKNOWN_DAY_ORDER)
    assert parse_date("01/02/2025", day_first=True) == "2025-02-01"
    assert parse_date("01/02/2025", day_first=False) == "2025-01-02"
    assert read_date("02/02/2025") == ("2025-02-02", None)


@pytest.mark.parametrize(
    ("values", "day_first"),
    [
        (["01/02/2025", "25.02.2025"], True),
        (["01/02/2025", "2/25/2025"], False),
        (["01/02/2025", "2025-02-25", "soon"], None),
        (["25/02/2025", "02/25/2025"], None),
    ],
)
def test_a_file_settles_its_day_order(values, day_first):
    assert settle_day_order(values) is day_first


def test_common_spellings_load_no_heavy_library():
    texts = [text for texts in COMMON.values() for text in texts]
    script = f"""
import sys
from wrappers.schema.listings import Conventions, to_listings
for text in {texts!a}:
    to_listings(dict(title=["A"], published=[text], price=["$1"], language=["en-GB"]), "s", Conventions())
print(sorted(set(sys.modules) & {{"dateparser", "babel", "opencc"}}))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
