"""`extract` prints each page as it comes."""

import asyncio
import json
import os
import subprocess
import threading

from lxml import etree

from frontlist.streaming import streamed
from tests.support.shelves import shelf

PAGES = "<beginPage>1</beginPage><endPage>2</endPage>"


def test_a_page_is_printed_while_the_next_has_yet_to_arrive(frontlist, site):
    printed = threading.Event()

    async def second(_):
        return shelf("Bees") if await asyncio.to_thread(printed.wait, 20) else 500

    site.pages = {"/1": shelf("Ants"), "/2": second}
    command = [*frontlist.command, "extract", frontlist.add_site("press", site.url + "/{page}", PAGES)]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with subprocess.Popen([*command, "--format", "jsonl"], stdout=subprocess.PIPE, env=buffered) as process:
        assert json.loads(process.stdout.readline())["title"] == "Ants"
        printed.set()
        assert json.loads(process.stdout.readline())["title"] == "Bees"
    assert site.paths == ["/1", "/2"]


def test_a_walk_that_fails_half_way_leaves_a_whole_document(frontlist, site):
    site.pages = {"/1": shelf("Ants"), "/2": 403}
    result = frontlist("extract", frontlist.add_site("press", site.url + "/{page}", PAGES), status=1)
    assert etree.fromstring(result.stdout_bytes).xpath("//title/text()") == ["Ants"]
    assert "403" in result.stderr


def test_work_under_way_goes_on_while_the_reader_waits_and_stops_when_it_leaves():
    answered, given = threading.Event(), []

    async def numbers():
        asyncio.get_running_loop().call_later(0.01, answered.set)
        try:
            for number in range(9):
                given.append(number)
                yield number
        finally:
            given.append("closed")

    stream = streamed(numbers())
    assert next(stream) == 0
    assert answered.wait(20)
    stream.close()
    assert given == [0, "closed"]
