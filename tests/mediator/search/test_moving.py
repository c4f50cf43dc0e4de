"""`frontlist reindex`, and living with a cluster: credentials, TLS and outages."""

import json
import os
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import quote

import pytest

from mediator.catalogue import Catalogue
from tests.mediator.search.gateway import Gateway
from tests.support.product import eventually

PASSWORD = "s3cret/p@ss 密码"


@pytest.fixture
def add(frontlist, tmp_path):
    def take_in(*titles):
        path = tmp_path / "books.csv"
        path.write_text("\n".join(["title,author", *(f"{title},Writer of {title}" for title in titles)]))
        return frontlist("import", path)

    take_in("Ants", "Bees")
    return take_in


@pytest.fixture
def cluster(opensearch, frontlist, add):
    with closing(sqlite3.connect(frontlist.home / "frontlist.db")) as db:
        (catalogue,) = db.execute("select catalogue from index_state").fetchone()
    gateway = Gateway(opensearch)
    gateway.indexes = lambda: list(json.loads(gateway.forward("GET", f"/frontlist-{catalogue}-*/_alias")[1]))
    gateway.start()
    yield gateway
    gateway.stop()
    for name in gateway.indexes():
        gateway.forward("DELETE", f"/{name}")


def total(server):
    return server.json("/api/v1/books?q=writer")["total"]


def test_reindex_replaces_the_embedded_index(frontlist, add):
    before = set((frontlist.home / "index").glob("*.segment"))
    assert frontlist("reindex").stdout == "2 books in the embedded index\n"
    assert before.isdisjoint((frontlist.home / "index").glob("*.segment"))
    assert frontlist.titles() == ["Ants", "Bees"]


def test_a_server_answers_throughout_a_move_to_the_cluster_a_rebuild_and_a_move_back(frontlist, add, cluster):
    done = threading.Event()

    def totals(server):
        seen = {total(server)}
        while not done.wait(0.01):
            seen.add(total(server))
        return seen

    with frontlist.serving() as server, ThreadPoolExecutor() as pool:
        searching = pool.submit(totals, server)
        try:
            assert cluster.url in frontlist("reindex", "--index-url", cluster.url).stdout
            (first,) = cluster.indexes()
            assert total(server) == 2
            assert not (frontlist.home / "index").exists()
            frontlist("reindex")
            (second,) = cluster.indexes()
            assert first != second
            frontlist("reindex", "--index-url", "embedded")
            assert cluster.indexes() == []
        finally:
            done.set()
        assert searching.result() == {2}


def test_while_the_cluster_is_down_books_are_stored_and_afterwards_found(frontlist, add, cluster, site, caplog):
    frontlist("reindex", "--index-url", cluster.url)
    with frontlist.serving() as server:
        cluster.stop()
        add("Cats")
        site.pages["/new"] = "<li><b>Dogs</b><i>A Writer</i></li>"
        (frontlist.configs / "press.xml").write_text(
            f'<config><url>{site.url}/new</url><record css="li"><field name="title" css="b"/>'
            '<field name="author" css="i"/></record><fetch delay="0"/></config>'
        )
        frontlist("crawl", "press")
        assert "cannot be reached" in caplog.text
        assert "cannot be reached" in frontlist("search", "cats", status=1).stderr
        assert "cannot be reached" in server.text("/?q=cats", status=503)
        assert "still store" in server.json("/api/v1/books", status=503)["detail"]
        eventually(lambda: server.json("/healthz")["books"] == 4)
        before = cluster.indexes()
        cluster.start()
        eventually(lambda: total(server) == 4)
        assert cluster.indexes() == before


def test_a_cluster_that_takes_no_writes_is_still_searched(frontlist, add, cluster):
    frontlist("reindex", "--index-url", cluster.url)
    cluster.read_only = True
    add("Cats")
    assert frontlist.titles() == ["Ants", "Bees"]
    with Catalogue(frontlist.home) as catalogue:
        assert "HTTP 403" in catalogue.index.trouble().cause
        cluster.read_only = False
        assert frontlist.titles() == ["Ants", "Bees", "Cats"]
        assert catalogue.index.trouble() is None


def test_an_index_deleted_from_the_cluster_is_rebuilt_unasked(frontlist, add, cluster):
    frontlist("reindex", "--index-url", cluster.url)
    cluster.forward("DELETE", f"/{cluster.indexes()[0]}")
    add("Cats")
    assert frontlist.titles() == ["Ants", "Bees", "Cats"]


def test_a_move_that_fails_changes_nothing(frontlist, cluster):
    cluster.stop()
    assert "cannot be reached" in frontlist("reindex", "--index-url", cluster.url, status=1).stderr
    assert frontlist.titles() == ["Ants", "Bees"]


def test_the_variable_is_remembered_and_a_servers_workers_do_not_bring_it_back(frontlist, cluster, monkeypatch):
    monkeypatch.setenv("FRONTLIST_INDEX_URL", cluster.url)
    with frontlist.serving() as server:
        monkeypatch.delenv("FRONTLIST_INDEX_URL")
        eventually(cluster.indexes)
        assert cluster.url in frontlist("reindex").stdout
        frontlist("reindex", "--index-url", "embedded")
        (frontlist.home / "index" / "manifest").unlink()
        eventually((frontlist.home / "index" / "manifest").exists)
        assert (total(server), cluster.indexes()) == (2, [])


def test_the_option_serves_before_any_command_and_after_serve(frontlist, cluster):
    assert "Ants" in frontlist("--index-url", cluster.url, "search", "ants").stdout
    assert len(cluster.indexes()) == 1
    frontlist("--index-url", "embedded", "reindex")
    assert cluster.indexes() == []
    with frontlist.serving("--index-url", cluster.url) as server:
        eventually(cluster.indexes)  # which a worker builds
        eventually(lambda: server.open("/api/v1/books").status == 200 and total(server) == 2)


def test_the_option_does_not_outlast_a_command_that_opens_no_catalogue(frontlist, cluster):
    frontlist("--index-url", cluster.url, "schema", "books")
    assert frontlist("reindex").stdout == "2 books in the embedded index\n"


def test_credentials_and_a_ca_file_let_us_in_and_are_never_shown(frontlist, cluster, tmp_path, caplog):
    caplog.set_level("DEBUG")
    certificate = cluster.use_tls(tmp_path)
    cluster.credentials = f"admin:{PASSWORD}"
    url = cluster.url.replace("//", f"//admin:{quote(PASSWORD, safe='')}@")
    untrusted = frontlist("reindex", "--index-url", url, status=1).output
    refused = frontlist("reindex", "--index-url", url.replace("admin", "other") + f"?ca={certificate}", status=1).output
    admitted = frontlist("reindex", "--index-url", f"{url}?ca={certificate}").output
    assert "?ca=FILE" in untrusted
    assert "HTTP 401" in refused
    assert frontlist.titles() == ["Ants", "Bees"]
    assert "s3cret" not in untrusted + refused + admitted + caplog.text
    assert os.name == "nt" or (frontlist.home / "index.json").stat().st_mode & 0o077 == 0


def test_a_password_left_out_of_the_url_is_asked_for(frontlist, cluster):
    cluster.credentials = "admin:s3cret"
    command = [*frontlist.command, "reindex", "--index-url", cluster.url.replace("//", "//admin@")]
    subprocess.run(command, input=b"s3cret\n", capture_output=True, check=True, start_new_session=True)
    assert len(cluster.indexes()) == 1


@pytest.mark.parametrize(
    "url",
    [
        "localhost:9200",
        "ftp://admin:s3cret@localhost",
        "http://admin:s3cret/x@localhost",
        "http://admin:12/s3cret@localhost",
        "http://admin:12#s3cret@localhost",
        "https://localhost?password=s3cret",
        "http://admin:s3cret@localhost?ca=ca.pem",
        "https://admin:s3cret@localhost?ca=absent.pem",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(frontlist, url):
    message = frontlist("reindex", "--index-url", url, status=2).stderr
    assert "index URL" in message
    assert "s3cret" not in message


def test_a_server_that_is_not_opensearch_is_named_as_such(frontlist, site):
    assert "index URL" in frontlist("reindex", "--index-url", site.url, status=1).stderr


def test_a_damaged_record_of_the_choice_stops_searches_but_not_imports(frontlist, add):
    (frontlist.home / "index.json").write_text("{")
    add("Cats")
    assert "reindex --index-url" in frontlist("search", "cats", status=1).stderr
    frontlist("reindex", "--index-url", "embedded")
    assert frontlist.titles("cats") == ["Cats"]
