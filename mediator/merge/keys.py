"""The keys under which listings meet. Only those that share one are compared."""

from collections.abc import Iterator

from mediator.identity import hashed
from mediator.merge.profiles import Profile


def work_keys(profile: Profile) -> Iterator[int]:
    """The title with an author or the publisher: all that two ISBNs need, as they can only be one work."""
    title, volume = profile.title, str(profile.volume or 1)
    for author in profile.authors[:2]:
        yield hashed(author.surname, "volume", title.main, volume)
        if title.rest:
            yield hashed(author.surname, "volume", title.whole, volume)
    if profile.publisher:
        yield hashed(profile.publisher, "publisher", title.main, volume)


def loose_keys(profile: Profile) -> Iterator[int]:
    """For a listing that lacks an author, misspells one, or has a title that is only alike."""
    title = profile.title
    yield hashed(title.main)
    if title.rest:
        yield from (hashed(title.whole), hashed(title.rest[0]))
    month = (profile.published or "")[:7]
    for author in profile.authors[:2]:
        yield hashed(author.surname, "title", title.main[: 6 if title.main.isascii() else 2])
        if len(month) == len("2025-03"):
            yield hashed(author.surname, "month", month)
