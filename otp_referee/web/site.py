"""Where the server can be reached, and by whom."""

import re
import secrets
from dataclasses import dataclass, field
from ipaddress import ip_address

import ifaddr

from otp_referee.base.errors import RefereeError
from otp_referee.base.languages import tell
from otp_referee.base.text import excerpt

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
# Home and school networks come before those of containers and tunnels.
_LIKELIEST = ("192.168.", "10.", "")


@dataclass(frozen=True)
class Site:
    """`addresses` are this computer's on the local network, and empty on loopback.

    `key` lets another computer open a table, and `host_key` also shows it the class and the shelf.
    """

    port: int
    addresses: tuple[str, ...] = ()
    secure_port: int | None = None
    key: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)
    host_key: str = field(default_factory=lambda: secrets.token_urlsafe(16), repr=False)

    @property
    def home(self) -> str:
        return f"http://localhost:{self.port}"

    @property
    def for_players(self) -> str:
        return f"http://{self.addresses[0]}:{self.port}" if self.addresses else self.home

    def join_url(self, code: str) -> str:
        return f"{self.for_players}/join/{code}"

    def secure_origin(self, host: str) -> str:
        """Where a page that came from `host` finds HTTPS, if anywhere."""
        return f"https://{_name(host)}:{self.secure_port}" if self.secure_port else ""

    def answers_to(self, host: str) -> bool:
        """Any other name may be a stranger's, pointed at this computer. The port is free."""
        return _name(host) in (*_LOOPBACK, *self.addresses)

    def may_open_table(self, peer: str, key: str) -> bool:
        return self.is_host(peer, key) or _is_key(key, self.key)

    def is_host(self, peer: str, key: str) -> bool:
        return ip_address(peer).is_loopback or _is_key(key, self.host_key)


def _name(host: str) -> str:
    name, colon, port = host.lower().rpartition(":")
    return name if colon and port.isdecimal() else host.lower()


def _is_key(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())


def lan_addresses(chosen: str | None = None) -> tuple[str, ...]:
    """The one to show first, then this computer's others. Nothing is sent to find them."""
    if chosen and not re.fullmatch(r"[A-Za-z0-9.-]{1,253}", chosen):
        raise RefereeError(tell("web.server.bad_address", address=excerpt(chosen)))
    found = [
        each.ip
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    found.sort(key=lambda address: list(map(address.startswith, _LIKELIEST)).index(True))
    if not (chosen or found):
        raise RefereeError(tell("web.server.no_network"))
    return (chosen.lower(), *found) if chosen else tuple(found)
