"""What the operator can tell the client, through the environment."""

import os
from dataclasses import dataclass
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
        names = os.environ.get(ALLOW_VARIABLE, "").replace(",", " ").split()
        try:
            networks = tuple(ip_network(name, strict=False) for name in names)
        except ValueError as error:
            raise InputError(str(error), where=ALLOW_VARIABLE, remedy="List networks such as 10.0.0.0/8.") from error
        return cls(os.environ.get("FRONTLIST_CONTACT", "").strip(), networks)

    @property
    def user_agent(self) -> str:
        contact = f"; {quote(self.contact, safe=' @:/+?=&,')}" if self.contact else ""
        return f"{ROBOT_NAME}/{version('frontlist')} (new-book catalogue{contact})"
