"""Records per page, beside earlier runs."""

from collections.abc import Sequence
from statistics import median_low

from mediator.verify.findings import Finding

_RUNS_COMPARED = 7
_FEWEST_UNREAD = 3


def usual_first_page(earlier: Sequence[Sequence[int]]) -> int:
    """`earlier` holds each good run's page sizes, newest first."""
    return median_low([sizes[0] for sizes in earlier if sizes][:_RUNS_COMPARED] or [0])


def is_thin(size: int, usual: int) -> bool:
    return size + _FEWEST_UNREAD <= usual and size <= 0.6 * usual


def unread_books(size: int, usual: int, unread: int) -> list[Finding]:
    """A list may shrink; but not while it still shows the known books that the rules pass over."""
    if is_thin(size, usual) and unread >= max(_FEWEST_UNREAD, (usual - size) / 2):
        return [Finding("list", f"the rules read {size} records, not the usual {usual}, and miss {unread} known books")]
    return []


def thin_pages(sizes: Sequence[int], earlier: Sequence[Sequence[int]]) -> list[Finding]:
    """Only a last page may be short, where pages have always been of one size."""
    full = {size for run in earlier[:_RUNS_COMPARED] for size in run[:-1]}
    if len(full) == 1 and len(sizes) > 1 and is_thin(sizes[0], *full):
        return [Finding("list", f"the first page has {sizes[0]} records, not the usual {min(full)}, yet more follow")]
    return []
