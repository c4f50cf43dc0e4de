"""The address rule: a site's pages must not be able to steer us into the operator's own network."""

import asyncio
import socket
from collections.abc import Iterable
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
        self._named = {endpoint for url in config_urls for endpoint in _named_in(url)}

    def check(self, host: str, port: int) -> None:
        if not self._allows(address := _address(host), port):
            raise RefusedAddressError(f"{address} (port {port})")

    def covers(self, urls: Iterable[str]) -> bool:
        """Whether a config could name these and gain no host by it. Either of localhost's addresses will do."""
        return all(any(self._allows(*endpoint) for endpoint in named) for url in urls if (named := _named_in(url)))

    def _allows(self, address: IPv4Address | IPv6Address, port: int | None) -> bool:
        public = address.is_global and not address.is_multicast
        return public or (address, port) in self._named or any(address in network for network in self._networks)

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


def _named_in(url: str) -> list[tuple[IPv4Address | IPv6Address, int | None]]:
    try:
        parsed = URL(url)
        hosts = ("127.0.0.1", "::1") if parsed.host == "localhost" else (parsed.host or "",)
        return [(_address(host), parsed.port) for host in hosts]
    except ValueError:
        return []  # a host name, which earns no exception


def _address(host: str) -> IPv4Address | IPv6Address:
    """An IPv4 address inside an IPv6 one is judged as itself."""
    address = ip_address(host)
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        return address.ipv4_mapped or address.sixtofour or translated or address
    return address
