"""A config's request, with its placeholders filled in."""

import json
import os
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

from wrappers.config.types import RequestPlan
from wrappers.errors import ConfigError
from wrappers.fetch.messages import Request
from wrappers.links import resolve
from wrappers.placeholders import fill, fill_url


class RequestBuilder:
    def __init__(self, plan: RequestPlan, encoding: str | None) -> None:
        self._plan = plan
        self._encoding = encoding or "utf-8"
        self._secrets: set[str] = set()

    def start(self, url: str, values: Mapping[str, str]) -> Request:
        """The request for one of the config's own addresses."""

        def lookup(name: str) -> str | None:
            return self._lookup(name, values)

        address = resolve("", fill_url(url, lookup, self._encoding), self._encoding)
        headers, body = self._headers(values), None
        if self._plan.json is not None:
            filled = fill(self._plan.json, lookup, lambda text: json.dumps(text)[1:-1])
            # Read leniently and written strictly, so that a GraphQL query may span lines in the config.
            body, kind = json.dumps(json.loads(filled, strict=False)).encode(), "application/json"
        elif self._plan.form:
            pairs = [(name, fill(value, lookup)) for name, value in self._plan.form]
            body = urlencode(pairs, encoding=self._encoding, errors="xmlcharrefreplace").encode()
            kind = "application/x-www-form-urlencoded"
        if body is not None and "content-type" not in (name.lower() for name, _ in headers):
            headers += (("Content-Type", kind),)
        return Request(address, headers, body, tuple(self._secrets))

    def visit(self, url: str) -> Request:
        """A plain GET of a config's address, as for a token."""
        return self.follow(fill_url(url, lambda name: self._lookup(name, {}), self._encoding), {})

    def follow(self, link: str, values: Mapping[str, str]) -> Request:
        """The request for a link on a page. Only the config's own hosts are sent its headers."""
        own = urlsplit(link).netloc.lower() in (urlsplit(url).netloc.lower() for url in self._plan.urls)
        headers = self._headers(values) if own else ()
        return Request(link, headers, None, tuple(self._secrets))

    def _headers(self, values: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
        filled = ((name, fill(text, lambda key: self._lookup(key, values))) for name, text in self._plan.headers)
        return tuple((name, " ".join(text.split())) for name, text in filled if "{token}" not in text)

    def _lookup(self, name: str, values: Mapping[str, str]) -> str | None:
        if not name.startswith("env:"):
            return values.get(name)
        variable = name.removeprefix("env:")
        if not (secret := os.environ.get(variable)):
            raise ConfigError(f"the environment variable {variable} is not set", remedy="Set it, and try again.")
        self._secrets.add(secret)
        return secret
