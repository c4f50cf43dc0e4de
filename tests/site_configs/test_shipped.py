"""Every shipped config and platform is found here, and replayed. None is ever run against its site."""

import re
from pathlib import Path

import pytest
from lxml import etree

from frontlist.demo.book import UNASSIGNED_ISBN_PREFIX
from wrappers.config.advice import advice
from wrappers.config.platforms import SHIPPED_CONFIGS
from wrappers.config.reader import read_config
from wrappers.fixture.files import fixture_folder, load_fixture
from wrappers.fixture.runs import verify

SITES = sorted(SHIPPED_CONFIGS.glob("*.xml"))
PLATFORMS = sorted(SHIPPED_CONFIGS.glob("platforms/*.xml"))
EXAMPLES = [Path(__file__).with_name("platform_examples") / platform.name for platform in PLATFORMS]
PUBLISHERS_PAGE = SHIPPED_CONFIGS.parent / "docs" / "publishers.md"


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=[path.stem for path in paths])


@each(SITES + EXAMPLES)
async def test_it_makes_the_requests_and_listings_of_its_fixture(path):
    config, fixture = read_config(path), load_fixture(fixture_folder(path.parent, path.stem))
    await verify(config, fixture)
    assert advice(config) == []
    assert bool(fixture.found) == bool(config.search)
    for listing in fixture.listings + fixture.found:
        assert "unparsed" not in listing
        assert listing.get("isbn", UNASSIGNED_ISBN_PREFIX).startswith(UNASSIGNED_ISBN_PREFIX)


@each(SITES + PLATFORMS)
def test_it_says_where_it_comes_from_and_is_in_the_manual(path):
    comment = " ".join(etree.parse(path).getroot().getprevious().text.split())
    assert re.search(r"Written from .+ Not checked live\.", comment)
    assert f"`{path.stem}`" in PUBLISHERS_PAGE.read_text(encoding="utf-8")


@each(EXAMPLES)
def test_another_press_on_a_platform_takes_three_lines(path):
    assert etree.parse(path).getroot().get("extends") == path.stem
    assert len(path.read_text(encoding="utf-8").splitlines()) == 3


def test_all_are_off_and_no_two_share_a_name_or_an_address():
    configs = [read_config(path) for path in SITES]
    assert [config.id for config in configs if config.enabled] == []
    urls = [url for config in configs for url in config.books.request.urls]
    assert len(set(urls)) == len(urls)
    assert len({config.name for config in configs}) == len(configs) >= 20


def test_no_fixture_is_left_without_its_config():
    assert {path.name for path in SHIPPED_CONFIGS.glob("fixtures/*")} == {path.stem for path in SITES}


def test_check_replays_them_all(frontlist):
    assert frontlist("check").stdout.count("of its fixture") == len(SITES)
