from dataclasses import replace

import pytest

from wrappers.config.reader import read_config
from wrappers.config.types import XQuery
from wrappers.extract.page import Page
from wrappers.fetch.client import Client
from wrappers.wrapper import Wrapper
from wrappers.xquery.compiler import compile_rules


@pytest.fixture
def config(tmp_path):
    def read(text):
        path = tmp_path / "press.xml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_config(path)

    return read


@pytest.fixture
def engine():
    """A module overrides this to run its rules on Saxon as well."""
    return "xpath"


@pytest.fixture
def harvest(config, engine):
    """What some rules make of one saved page."""

    def run(rules, body, attributes=""):
        site = config(f"<config {attributes}>{rules}</config>")
        if engine == "xquery":
            rules = replace(site.books.rules, records=XQuery(compile_rules(site.books.rules)), filters=())
            site = replace(site, books=replace(site.books, rules=rules))
        body = body if isinstance(body, bytes) else body.encode()
        return Wrapper(site).read([Page.decode("https://press.example/new/", body, encoding=site.encoding)])[0]

    return run


@pytest.fixture
def records(harvest):
    return lambda *args: [entry.found for entry in harvest(*args).entries]


@pytest.fixture
def crawl(config):
    async def run(text, client=None):
        harvests = Wrapper(config(text)).crawl(client or Client())
        return [listing async for harvest in harvests for listing in harvest.all_listings]

    return run
