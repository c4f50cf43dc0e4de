"""The address rule: a site's pages must not be able to steer us into the operator's own network."""

import asyncio
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import AddrInfoType
from yarl import URL

from wrappers.errors import FetchError
from wrappers.fetch.settings import ALLOW_VARIABLE, Settings

_NAT64 = ip_network("64:ff9b::/96")


class RefusedAddressError(FetchError):
    def __init__(self, address: str) -> None:
        super().__init__(
            f"{address} is not a public address", remedy=f"If it is yours, add its network to {ALLOW_VARIABLE}."
        )


class AddressRule:
    """Allows public addresses, the operator's networks, and the private host and port that a config spells out."""

    def __init__(self, config_urls: Iterable[str], settings: Settings) -> None:
        self._networks = settings.allowed_networks
        self._named: set[tuple[IPv4Address | IPv6Address, int | None]] = set()
        for url in config_urls:
            with suppress(ValueError):  # a host name, which earns no exception
                parsed = URL(url)
                hosts = ("127.0.0.1", "::1") if parsed.host == "localhost" else (parsed.host or "",)
                self._named.update((_address(host), parsed.port) for host in hosts)

    def check(self, host: str, port: int) -> None:
        address = _address(host)
        public = address.is_global and not address.is_multicast
        if not (public or (address, port) in self._named or any(address in network for network in self._networks)):
            raise RefusedAddressError(f"{address} (port {port})")

    def open_socket(self, target: AddrInfoType) -> socket.socket:
        """Checks the very address that is dialled, so that no DNS answer can change after the check."""
        family, kind, protocol, _, address = target
        self.check(str(address[0]), int(address[1]))
        return socket.socket(family, kind, protocol)

    async def check_url(self, url: URL) -> None:
        """For a request that a proxy will dial."""
        try:
            found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, url.port, type=socket.SOCK_STREAM)
        except socket.gaierror:
            return  # behind a proxy, outside names often resolve only there
        for *_, address in found:
            self.check(str(address[0]), int(address[1]))


def _address(host: str) -> IPv4Address | IPv6Address:
    """An IPv4 address inside an IPv6 one is judged as itself."""
    address = ip_address(host)
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        return address.ipv4_mapped or address.sixtofour or translated or address
    return address
