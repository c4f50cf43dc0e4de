"""What the operator can tell the client, through the environment."""

import os
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import quote

from wrappers.errors import InputError

ROBOT_NAME = "Frontlist"
ALLOW_VARIABLE = "FRONTLIST_ALLOW_NETWORKS"


@dataclass(frozen=True, slots=True)
class Settings:
    contact: str = ""
    allowed_networks: tuple[IPv4Network | IPv6Network, ...] = ()

    @classmethod
    def from_environment(cls) -> "Settings":
        networks = _networks(os.environ.get(ALLOW_VARIABLE, ""), where=ALLOW_VARIABLE)
        return cls(os.environ.get("FRONTLIST_CONTACT", "").strip(), networks)

    @property
    def user_agent(self) -> str:
        contact = f"; {quote(self.contact, safe=' @:/+?=&,')}" if self.contact else ""
        return f"{ROBOT_NAME}/{_version()} (new-book catalogue{contact})"


@cache
def _version() -> str:
    """Read from disk, which a live search would do once for each site."""
    return version("frontlist")


def allow_networks(names: str, where: str) -> None:
    """For this process and the workers that it starts, which inherit its environment."""
    networks = (*Settings.from_environment().allowed_networks, *_networks(names, where))
    os.environ[ALLOW_VARIABLE] = " ".join(map(str, networks))


def _networks(names: str, where: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(name, strict=False) for name in names.replace(",", " ").split())
    except ValueError as error:
        raise InputError(str(error), where=where, remedy="List networks such as 10.0.0.0/8.") from error
