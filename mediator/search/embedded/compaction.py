"""Decides which segments to merge, so that they stay few and a book is rewritten seldom."""

from collections.abc import Mapping

MOST_SEGMENTS = 8  # besides the large ones
_LARGE = 50_000  # books; merging stops here, which bounds its memory and what a reader must load after it


def segments_to_merge(sizes: Mapping[str, tuple[int, int]]) -> list[list[str]]:
    """`sizes` gives each segment's numbers of live and of deleted documents. Each group is to become one."""
    groups: list[list[str]] = []
    merged = _LARGE
    for name in _chosen({name: size for name, size in sizes.items() if size[0] < _LARGE or size[1] > size[0]}):
        if merged >= _LARGE:
            groups.append([])
            merged = 0
        groups[-1].append(name)
        merged += sizes[name][0]
    return groups


def _chosen(sizes: Mapping[str, tuple[int, int]]) -> list[str]:
    chosen = [name for name, (live, deleted) in sizes.items() if deleted > live]
    if len(sizes) <= MOST_SEGMENTS:
        return chosen
    merged = sum(sizes[name][0] for name in chosen)
    for name in sorted(sizes, key=sizes.__getitem__):
        if name in chosen:
            continue
        live = sizes[name][0]
        # Past what is needed, a segment joins only if that at least doubles it.
        if len(sizes) - len(chosen) < MOST_SEGMENTS and live > merged:
            break
        chosen.append(name)
        merged += live
    return chosen
