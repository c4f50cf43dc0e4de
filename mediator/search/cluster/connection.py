"""Talks to the cluster, and says what its failures mean. All use of opensearch-py is here."""

import json
import logging
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from opensearchpy import JSONSerializer, OpenSearch, exceptions, helpers

from mediator.search.cluster.address import Address
from mediator.search.index import IndexUnavailableError, IndexUnusableError
from wrappers.errors import FrontlistError, InputError

Json: TypeAlias = dict[str, Any]

_ANSWER_SECONDS = 60
_WRITE_SECONDS = 300
_BOOKS_PER_REQUEST = 1_000
_MEANWHILE = "Crawls and imports still store, and searches will catch up."

logging.getLogger("opensearch").setLevel(logging.ERROR)  # it logs a traceback for each failure that we explain


class _Serializer(JSONSerializer):
    def dumps(self, data: Any) -> Any:
        # Escaped, since a query may hold half a surrogate pair, which UTF-8 cannot.
        return data if isinstance(data, str) else json.dumps(data, separators=(",", ":"))


class Connection:
    def __init__(self, address: Address) -> None:
        self.url = address.url
        # The client's own `http_auth` fails on a password outside Latin-1.
        credentials = b64encode(f"{address.user}:{address.password or ''}".encode(errors="replace")).decode()
        self._client = OpenSearch(
            address.url,
            headers={"authorization": f"Basic {credentials}"} if address.user else {},
            ca_certs=address.ca_file,
            serializer=_Serializer(),
            pool_maxsize=32,
            max_retries=1,
            retry_on_status=(500, 502, 503, 504),  # as when a rebuild deletes the index that a search was reading
        )

    def ask(
        self, method: str, path: str, body: Json | None = None, seconds: int = _ANSWER_SECONDS, **query: str
    ) -> Json:
        with self._explained():
            reply = self._client.transport.perform_request(method, path, {**query, "request_timeout": seconds}, body)
        if not isinstance(reply, dict):
            raise self._not_opensearch()
        return reply

    def change(self, method: str, path: str, body: Json | None = None) -> None:
        self.ask(method, path, body, _WRITE_SECONDS)

    def write(self, index: str, actions: Iterable[Json], through_alias: bool) -> None:
        """Searches see the changes when it returns. Without `through_alias`, a missing index would be made."""
        with self._explained():
            failures = helpers.streaming_bulk(
                self._client,
                actions,
                chunk_size=_BOOKS_PER_REQUEST,
                max_chunk_bytes=5_000_000,
                max_retries=3,  # where the cluster says that it is too busy
                raise_on_error=False,
                yield_ok=False,
                index=index,
                require_alias=through_alias,
                request_timeout=_WRITE_SECONDS,
            )
            for _, failure in failures:
                (outcome,) = failure.values()
                if "error" in outcome:  # deleting what is not there is none
                    raise self._refusal(outcome["status"], outcome["error"])
        self.change("POST", f"/{index}/_refresh")

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except exceptions.SSLError as error:
            remedy = "Check that it speaks TLS, and name its CA's file in the index URL with ?ca=FILE."
            raise self._unavailable(f"cannot be trusted over TLS ({error.error})", remedy) from error
        except exceptions.ConnectionTimeout as error:
            raise self._unavailable("does not answer in time", f"Check its health and load. {_MEANWHILE}") from error
        except exceptions.ConnectionError as error:
            raise self._unavailable("cannot be reached", f"Start it, or check its address. {_MEANWHILE}") from error
        except exceptions.TransportError as error:
            details = error.info.get("error") if isinstance(error.info, dict) else None
            raise self._refusal(error.status_code, details if isinstance(details, dict) else {}) from error
        except exceptions.SerializationError as error:
            raise self._not_opensearch() from error

    def _refusal(self, status: int | str, details: Json) -> FrontlistError:
        kind = (details.get("root_cause") or [details])[0].get("type", "")
        if kind in ("index_not_found_exception", "search_context_missing_exception"):
            return IndexUnusableError("The search index is missing", where=self.url, remedy="Run `frontlist reindex`.")
        if kind in ("too_many_clauses", "too_many_nested_clauses"):
            return InputError("The query has more words than the search cluster takes", remedy="Shorten it.")
        if kind == "cluster_block_exception":
            return self._unavailable("has blocked the index", f"Check that its disks have room. {_MEANWHILE}")
        if status in (401, 403):
            remedy = "Give a user and password with rights to frontlist-* indexes in the index URL."
            return self._unavailable(f"refuses Frontlist's credentials (HTTP {status})", remedy)
        if not kind and status in range(300, 429):
            return self._not_opensearch()
        return self._unavailable(f"failed (HTTP {status} {kind}".rstrip() + ")", f"See its log. {_MEANWHILE}")

    def _not_opensearch(self) -> IndexUnavailableError:
        return self._unavailable("does not answer as OpenSearch does", "Check the index URL.")

    def _unavailable(self, cause: str, remedy: str) -> IndexUnavailableError:
        return IndexUnavailableError(f"The search cluster {cause}", where=self.url, remedy=remedy)
