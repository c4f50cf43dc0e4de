"""Secrets that a site repeats in its reply, as in the link to its next page. They must not be stored with it."""

from dataclasses import replace
from urllib.parse import quote

from wrappers.fetch.messages import Request

_SHORTEST = 8  # anything shorter would be found in a page by chance


class Echoes:
    def __init__(self) -> None:
        self._stand_ins: dict[tuple[str, str], str] = {}  # by host and secret

    def hidden(self, request: Request, body: bytes) -> bytes:
        for secret in sorted(request.secrets, key=lambda secret: (-len(secret), secret)):
            if len(secret) >= _SHORTEST:
                name = self._stand_ins.setdefault((_host(request), secret), f"-secret-{len(self._stand_ins) + 1}-")
                for spelling in (quote(secret, "", errors="replace"), secret, secret.replace("/", "\\/")):
                    body = body.replace(spelling.encode(errors="replace"), name.encode())
        return body

    def restored(self, request: Request) -> Request:
        """A link gets its secret back if it leads to the host that repeated it."""
        for (host, secret), name in self._stand_ins.items():
            if name in request.url and host == _host(request):
                url = request.url.replace(name, quote(secret, "", errors="replace"))
                request = replace(request, url=url, secrets=(*request.secrets, secret))
        return request


def _host(request: Request) -> str:
    return request.url.partition("//")[2].partition("/")[0].lower()
