"""The peer: the same books in SQLite with FTS5, set up as well as it can be, and Datasette in front of it."""

import re
import socket
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.catalogues import Record
from benchmarks.homes import running
from mediator.search.index import FACETS

TEXT_FIELDS = ("title", "author", "subject", "publisher", "description")
_COLUMNS = (*TEXT_FIELDS, "site", "year", "format", "language", "isbn", "published", "price")
_WEIGHTS = "8, 5, 2.5, 2, 1"  # Frontlist's, for the text fields
_CHARACTER = re.compile(r"[一-鿿]")


def build(path: Path, records: Iterable[Record]) -> None:
    """Rows are numbered from 1. FTS5 takes a run of Chinese for one word, so it is given the characters apart."""
    rows = (record | {"site": record["source"], "year": record.get("published", "")[:4]} for record in records)
    texts = ", ".join(TEXT_FIELDS)
    with closing(sqlite3.connect(path)) as db, db:
        db.create_function("spaced", 1, lambda text: _CHARACTER.sub(r" \g<0> ", text or ""))
        db.execute(f"create table books (id integer primary key, {', '.join(f'{name} text' for name in _COLUMNS)})")
        db.executemany(
            f"insert into books values (null{', ?' * len(_COLUMNS)})", (list(map(row.get, _COLUMNS)) for row in rows)
        )
        for column in (*FACETS, "published"):
            db.execute(f"create index books_{column} on books ({column})")
        db.execute(f'create virtual table books_fts using fts5 ({texts}, content="books")')
        spaced = ", ".join(f"spaced({name})" for name in TEXT_FIELDS)
        db.execute(f"insert into books_fts (rowid, {texts}) select id, {spaced} from books")
        db.execute("insert into books_fts (books_fts) values ('optimize')")
        db.execute("analyze")


def expression(query: str) -> str:
    """Words and quoted phrases in FTS5's syntax, with Chinese as a phrase of its characters."""
    parts = (part.strip('"') for part in re.findall(r'"[^"]*"|[^\s"]+', query))
    return " ".join('"' + _CHARACTER.sub(r" \g<0> ", part) + '"' for part in parts)


def best(db: sqlite3.Connection, query: str, limit: int) -> list[int]:
    sql = f"select rowid from books_fts where books_fts match ? order by bm25(books_fts, {_WEIGHTS}) limit ?"
    return [row for (row,) in db.execute(sql, (expression(query), limit))]


def datasette_path(query: str) -> str:
    """A page of 20 with the count and facets. Datasette does not rank, and is not asked to sort."""
    search = [("_search", expression(query)), ("_searchmode", "raw")] if query else []
    return "/books/books.json?" + urlencode([*search, ("_size", 20), *(("_facet", facet) for facet in FACETS)])


@contextmanager
def datasette(path: Path) -> Iterator[str]:
    """Its address. Its time limits are lifted, or it would leave out the facets that take it long."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    settings = {"suggest_facets": "off", "sql_time_limit_ms": "60000", "facet_time_limit_ms": "60000"}
    command = [sys.executable, "-m", "datasette", "serve", str(path), "--port", str(port)]
    command += [word for setting in settings.items() for word in ("--setting", *setting)]
    with running(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        while not _listens(port):
            if server.poll() is not None:
                sys.exit("Datasette did not start. Install it with: pip install '.[bench]'")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"


def _listens(port: int) -> bool:
    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
