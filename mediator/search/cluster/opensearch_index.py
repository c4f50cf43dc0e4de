"""The index in a cluster: an alias, which a rebuild moves from the old index to the new in one step."""

import uuid
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from mediator.book import Book
from mediator.search.cluster.address import Address
from mediator.search.cluster.connection import Connection, Json
from mediator.search.cluster.counting import count
from mediator.search.cluster.documents import LAYOUT, document
from mediator.search.cluster.matching import all_of, chosen, holding, unfiltered
from mediator.search.cluster.ranking import scored, unscored
from mediator.search.cluster.vocabulary import Vocabulary
from mediator.search.completion import name_key
from mediator.search.index import VERSION, Hits, IndexUnusableError, Search
from mediator.search.relevance import Sought, shares
from mediator.search.spelling import respell
from wrappers.errors import FrontlistError

_WINDOW = 10_000  # the deepest that a cluster pages in one request
_LOOK_SECONDS = 5
_SEARCH_SECONDS = 20
_COMPLETION_SECONDS = 3  # or every keystroke would tie up a thread while the cluster hangs
_IDS_ONLY: Json = {"stored_fields": "_none_", "docvalue_fields": ["id", "work"]}


class OpenSearchIndex:
    def __init__(self, address: Address, catalogue: str) -> None:
        """Catalogues that share a cluster keep apart by name."""
        self._cluster = Connection(address)
        self._family = f"frontlist-{catalogue}"
        self._alias = f"{self._family}-v{VERSION}"

    def position(self) -> str | None:
        with suppress(IndexUnusableError):
            reply = self._cluster.ask("GET", f"/{self._alias}/_mapping", seconds=_LOOK_SECONDS, filter_path="**._meta")
            for index in reply.values():
                return str(index["mappings"]["_meta"]["position"])
        return None

    def apply(self, books: Iterable[Book], removed: Iterable[int], position: str) -> None:
        self._write(self._alias, books, set(removed), position)

    def rebuild(self, books: Iterable[Book], position: str) -> None:
        self._delete(name for name, is_live in self._indexes().items() if not is_live)  # of a writer that was killed
        old, new = self._indexes(), f"{self._alias}-{uuid.uuid4().hex[:8]}"
        self._cluster.change("PUT", f"/{new}", LAYOUT)
        self._write(new, books, set(), position)
        moves = [{"remove": {"index": name, "alias": "*"}} for name in old]
        self._cluster.change("POST", "/_aliases", {"actions": [*moves, {"add": {"index": new, "alias": self._alias}}]})
        self._delete(old)

    def search(self, search: Search) -> Hits:
        hits = count(self._ask, search)
        offset, found = max(search.offset, 0), hits.works if search.fold_works else hits.total
        stop = found if search.limit is None else min(found, offset + search.limit)
        return replace(hits, ids=self._page(search, offset, stop)) if stop > offset else hits

    def suggest(self, text: str) -> str | None:
        return respell(Vocabulary(self._ask), text)

    def complete(self, prefix: str, limit: int) -> list[tuple[str, str]]:
        begun = name_key(prefix)
        return Vocabulary(partial(self._ask, seconds=_COMPLETION_SECONDS)).complete(begun, limit) if begun else []

    def discard(self) -> None:
        self._delete(self._indexes())

    def close(self) -> None:
        self._cluster.close()

    def _write(self, index: str, books: Iterable[Book], removed: set[int], position: str) -> None:
        def actions() -> Iterator[Json]:
            for book in books:
                removed.discard(book.id)
                yield {"_id": book.id, "_source": document(book)}
            yield from ({"_op_type": "delete", "_id": gone} for gone in removed)

        self._cluster.write(index, actions(), through_alias=index == self._alias)
        self._cluster.change("PUT", f"/{index}/_mapping", {"_meta": {"position": position}})

    def _indexes(self) -> dict[str, bool]:
        """This catalogue's, of any version, and whether an alias leads to each."""
        found = self._cluster.ask("GET", f"/{self._family}-*/_alias")
        return {name: bool(index["aliases"]) for name, index in found.items()}

    def _delete(self, names: Iterable[str]) -> None:
        for name in names:
            self._cluster.change("DELETE", f"/{name}")

    def _ask(self, body: Json, seconds: int = _SEARCH_SECONDS, **query: str) -> Json:
        query["allow_partial_search_results"] = "false"
        return self._cluster.ask("POST", f"/{self._alias}/_search", body, seconds, **query)

    def _page(self, search: Search, offset: int, stop: int) -> list[int]:
        body = self._ordered(search) | _IDS_ONLY
        if stop <= _WINDOW:
            body |= {"from": offset, "size": stop - offset, "track_total_hits": False}
            reply = self._ask(body | {"collapse": {"field": "work"}} if search.fold_works else body)
            return [hit["fields"]["id"][0] for hit in reply["hits"]["hits"]]
        page: dict[int, int] = {}
        with closing(self._scroll(body)) as found:
            for fields in found:
                page.setdefault(fields["work" if search.fold_works else "id"][0], fields["id"][0])
                if len(page) == stop:
                    break
        return list(page.values())[offset:]

    def _ordered(self, search: Search) -> Json:
        matches = all_of([unfiltered(search), chosen(search)])
        if not (sought := Sought.by(search)):
            return unscored(search, matches)
        if len(sought.clauses) == 1:
            return scored(search, matches, sought, [1.0])
        holders = {"filters": {"filters": list(map(holding, sought.clauses))}}
        reply = self._ask({"size": 0, "track_total_hits": True, "aggs": {"holders": holders}})
        counts = [bucket["doc_count"] for bucket in reply["aggregations"]["holders"]["buckets"]]
        return scored(search, matches, sought, shares(counts, reply["hits"]["total"]["value"]))

    def _scroll(self, body: Json) -> Generator[Json]:
        """The fields of every hit, as of one moment."""
        reply = self._ask(body | {"size": _WINDOW}, scroll="1m")
        try:
            while hits := reply["hits"]["hits"]:
                yield from (hit["fields"] for hit in hits)
                reply = self._cluster.ask("POST", "/_search/scroll", {"scroll": "1m", "scroll_id": reply["_scroll_id"]})
        finally:
            with suppress(FrontlistError):  # it expires anyway
                self._cluster.ask("DELETE", "/_search/scroll", {"scroll_id": reply["_scroll_id"]})
