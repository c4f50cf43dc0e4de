"""A request and its reply."""

from dataclasses import dataclass, field
from urllib.parse import quote


@dataclass(frozen=True, slots=True)
class Request:
    url: str
    headers: tuple[tuple[str, str], ...] = ()
    body: bytes | None = None  # with a body, the request is a POST
    secrets: tuple[str, ...] = field(default=(), repr=False)

    def masked(self, text: str) -> str:
        """The text without this request's secrets, fit for a message or the database."""
        for secret in self.secrets:
            text = text.replace(quote(secret, ""), "***").replace(secret, "***")
        return text


@dataclass(frozen=True, slots=True)
class Reply:
    url: str
    status: int
    headers: dict[str, str]  # names in lower case
    body: bytes

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")
