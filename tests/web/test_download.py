import asyncio
import itertools
import json
import threading

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from mediator.catalogue import Catalogue
from mediator.export.formats import FORMATS
from web.app import create_app
from web.download import download
from web.trust import Trust
from wrappers.errors import FrontlistError


@pytest.fixture
async def client(frontlist, tmp_path):
    """/api/made sends whatever `client.chunks` gives."""
    rows = (f"潮汐 {number},{'ebook' if number % 2 else 'hardback'},{number}" for number in range(1, 61))
    (tmp_path / "stock.csv").write_text("\n".join(["title,format,price", *rows]), encoding="utf-8")
    frontlist("import", tmp_path / "stock.csv")

    async def made(request):
        return await download(request, client.chunks, 'a"\r\n/b.txt', "text/plain")

    with Catalogue(frontlist.home) as catalogue:
        app = create_app(catalogue, Trust())
        app.add_routes([web.get("/api/made", made)])
        async with TestClient(TestServer(app)) as client:
            yield client


async def test_an_export_has_the_whole_search_with_its_filters_and_order(client):
    response = await client.get("/export?q=潮汐&format=ebook&format=jsonl&sort=price&page=2")
    titles = [json.loads(line)["title"] for line in (await response.text()).splitlines()]
    assert titles == [f"潮汐 {number}" for number in range(1, 61, 2)]
    assert response.content_disposition.filename.startswith("frontlist-潮汐-")


async def test_each_format_comes_with_its_type_and_extension(client, frontlist):
    for name, form in FORMATS.items():
        response = await client.get(f"/export?format={name}&sort=relevance")
        assert response.headers["Content-Type"] == form.media_type
        assert response.content_disposition.filename.endswith(f".{form.extension}")
        body, exported = await response.read(), frontlist("export", "--format", name).stdout_bytes
        assert body.startswith(b"PK") if name == "xlsx" else body == exported
    assert (await client.head("/export?format=csv")).status == 200
    assert (await client.get("/export?format=pdf")).status == 400


async def test_the_server_answers_while_a_file_is_being_made(client):
    answered = threading.Event()
    client.chunks = (chunk if chunk == b"" or answered.wait(20) else b"late" for chunk in (b"", b"done"))
    response = await client.get("/api/made")
    assert response.content_disposition.parameters["filename"] == "a____b.txt"
    assert (await client.get("/healthz")).status == 200
    answered.set()
    assert await response.read() == b"done"


async def test_a_download_that_is_given_up_stops_being_made(client):
    stopped = threading.Event()

    def endless():
        try:
            yield from itertools.cycle([b"x" * 1000])
        finally:
            stopped.set()

    client.chunks = endless()
    (await client.get("/api/made")).close()
    assert await asyncio.to_thread(stopped.wait, 20)


@pytest.mark.parametrize(("error", "status"), [(FrontlistError("the disk is full"), 503), (KeyError("secret"), 500)])
async def test_a_failure_is_explained_at_first_and_later_cuts_the_connection(client, error, status):
    def failing(*chunks):
        yield from chunks
        raise error

    client.chunks = failing()
    response = await client.get("/api/made")
    assert (response.status, response.content_type) == (status, "application/problem+json")
    assert "secret" not in await response.text()
    client.chunks = failing(b"x" * 100_000)
    with pytest.raises(aiohttp.ClientPayloadError):
        await (await client.get("/api/made")).read()
