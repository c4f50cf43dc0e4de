"""The manual's examples, run against a local site that stands in for press.example.

An `xml` block is the config; an `http` block is a request that must be made, and its reply; `jsonl` is part of each
listing that the config gives; `console` is commands and their output. `…` stands for any text.
"""

import re
import shlex
from dataclasses import dataclass, field
from json import loads
from pathlib import Path
from types import SimpleNamespace

import pytest

from wrappers.config.reader import read_config

DOCS = Path(__file__).parents[2] / "docs"
ADDRESS = "https://press.example"


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def examples(page):
    """Each config, with the blocks that follow it."""
    found = []
    for block in blocks(page):
        if block[0] == "xml":
            found.append([])
        found[-1].append(block)
    return found


def matches(shown, text):
    return re.fullmatch(".*".join(map(re.escape, shown.strip().split("…"))), text.strip())


@dataclass
class Reader:
    """Does as the manual says."""

    frontlist: object
    site: object
    replies: dict = field(default_factory=dict)
    answered: set = field(default_factory=set)

    def follow(self, steps):
        self.site.pages = SimpleNamespace(get=lambda *_: self.answer)  # whatever the path
        for kind, text in steps:
            getattr(self, kind)(text.replace(ADDRESS, self.site.url))
        assert self.answered == set(self.replies) != set()

    def answer(self, request):
        asked = f"{request.method} {request.raw_path}\n{self.site.visits[-1].body.decode()}"
        shown = next((shown for shown in self.replies if matches(shown, asked)), None)
        if shown is None:
            return 404
        self.answered.add(shown)
        return self.replies[shown]

    def http(self, text):
        request, _, reply = text.partition("\n\n")
        self.replies[request] = reply

    def xml(self, text):
        self.config = self.frontlist.configs / "example-press.xml"
        self.config.write_text(text.replace("</config>", '<fetch delay="0"/></config>'), encoding="utf-8")
        assert all(url.startswith(self.site.url) for url in read_config(self.config).urls)

    def jsonl(self, text):
        listings = self.frontlist.lines("extract", self.config)
        for shown, listing in zip(map(loads, text.splitlines()), listings, strict=True):
            assert {key: listing[key] for key in shown} == shown

    def console(self, text):
        for command, shown in re.findall(r"^\$ frontlist (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE):
            output = self.frontlist(*shlex.split(command)).stdout
            assert not shown or matches(shown, output), output


@pytest.mark.parametrize("steps", examples("config.md"))
def test_the_reference(frontlist, site, steps, request):
    if "<browser" in steps[0][1]:
        request.getfixturevalue("chromium")
    Reader(frontlist, site).follow(steps)


def test_the_tutorial(frontlist, site):
    Reader(frontlist, site).follow(blocks("add-a-publisher.md"))


def test_the_platform_example_is_valid(frontlist, tmp_path):
    (tmp_path / "press.xml").write_text(dict(blocks("publishers.md"))["xml"], encoding="utf-8")
    assert frontlist("check", tmp_path / "press.xml").stdout == "press: valid\n"


def test_the_reference_names_every_element_and_attribute(frontlist):
    names = set(re.findall(r'<xs:(?:element|attribute) name="(\w+)"', frontlist("schema", "config").stdout))
    reference = (DOCS / "config.md").read_text(encoding="utf-8")
    assert {name for name in names if not re.search(rf"[`<]{name}\b|\b{name}=", reference)} == set()
