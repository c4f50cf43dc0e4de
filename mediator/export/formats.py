"""The output formats, by name."""

from collections.abc import Callable, Iterable, Iterator

from mediator.book import Book
from mediator.export import jsonl, xml

WRITERS: dict[str, Callable[[Iterable[Book]], Iterator[bytes]]] = {"xml": xml.write, "jsonl": jsonl.write}
