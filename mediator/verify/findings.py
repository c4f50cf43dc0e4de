"""What can be wrong with a page."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Part: TypeAlias = Literal["list", "detail", "paging"]


@dataclass(frozen=True, slots=True)
class Finding:
    part: Part  # the rules that would need mending
    text: str
    absent: str | None = None  # a field that only new books lack, which may be in order if others still have it

    def __str__(self) -> str:
        return (
            f"On the books' own pages, {self.text}" if self.part == "detail" else self.text[0].upper() + self.text[1:]
        )


def quoted(value: str) -> str:
    return f"“{value[:50]}{'…' if len(value) > 50 else ''}”"
