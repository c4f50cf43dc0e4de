"""Telling a computer without a network from sites that are down."""

import asyncio
from collections.abc import Sequence

from yarl import URL

from mediator.sites import Site
from wrappers.errors import FetchError
from wrappers.fetch.client import Client, Manners
from wrappers.fetch.messages import Request

OFFLINE = "No site can be reached, so this computer seems to be offline. Crawls catch up when the network is back."
_WITNESSES = 3


async def is_offline(client: Client, unreachable: Sequence[Site], working: Sequence[Site]) -> bool:
    """Whether at least two hosts that used to answer cannot be reached, and none that we ask can.

    Only hosts that the operator has chosen are asked, for their robots.txt.
    """
    hosts = {origin: site for site in working if (origin := _origin(site))}
    silent = set(map(_origin, unreachable))
    witnesses = [(origin, site) for origin, site in hosts.items() if origin not in silent][:_WITNESSES]
    return len(hosts) > 1 and not any(await asyncio.gather(*(_answers(client, *witness) for witness in witnesses)))


def _origin(site: Site) -> URL | None:
    try:
        return URL(site.config.books.request.urls[0]).origin() if site.config else None
    except (ValueError, IndexError):
        return None


async def _answers(client: Client, origin: URL, site: Site) -> bool:
    assert site.config is not None
    try:
        async with client.session(site.config.urls, Manners(site.config.delay, 1, retries=0)) as session:
            await session.fetch(Request(f"{origin}/robots.txt"))
    except FetchError as error:
        return error.trouble != "unreachable"
    return True
