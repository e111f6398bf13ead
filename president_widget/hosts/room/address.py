"""Where a room listens, what its links say, and who can reach it."""

from __future__ import annotations

import socket
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

import psutil
import segno

from ... import checks
from ...errors import PresidentError

if TYPE_CHECKING:
    from .protocol import Invitation

IP = IPv4Address | IPv6Address
# Bridges to this computer's own containers and virtual machines, where no phone is.
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "utun", "tun", "wg"),
    *("vmware", "virtualbox", "tailscale", "zerotier"),
)


class Address(NamedTuple):
    # What every link starts with.
    base: str
    port: int
    # One line that says who can reach the room.
    reach: str
    is_local: bool

    @classmethod
    def of(cls, host: IP, port: int, url: str | None) -> Address:
        shown = _own_address(host) if host.is_unspecified else host
        direct = f"http://{f'[{shown}]' if shown.version == 6 else shown}:{port}/"
        base = url.replace("{port}", str(port)) if url else direct
        if not host.is_loopback:
            where = "this computer's networks" if host.is_unspecified else f"the network of {host}"
            reach = (
                f"Anyone on {where} can reach this room at {direct}, unencrypted, "
                "but needs a link to get in."
            )
        elif url:
            reach = f"Anyone who can open {base} can reach this room, but needs a link to get in."
        else:
            reach = "Only this computer can reach this room."
        return cls(base, port, reach, host.is_loopback and not url)

    def link(self, token: str) -> str:
        # A browser sends no fragment to any server, so it is in no log and in no referrer.
        return f"{self.base}#{token}"

    def invitation(self, token: str) -> Invitation:
        return {"link": self.link(token), "code": _code(self.link(token))}

    def is_own_page(self, origin: str, asked_host: str) -> bool:
        """Whether a browser's page came from this room, directly or through its proxy."""
        base = urlsplit(self.base)
        port = {"http": ":80", "https": ":443"}[base.scheme]
        own = f"{base.scheme}://{base.netloc.removesuffix(port)}"
        return origin.lower() in map(
            str.lower, (own, f"http://{asked_host}", f"https://{asked_host}")
        )


def checked_host(host: object) -> IP:
    text = host.strip().lower() if isinstance(host, str) else ""
    try:
        return ip_address("127.0.0.1" if text == "localhost" else text)
    except ValueError:
        checks.refuse("host", 'an address of this computer, or "0.0.0.0" for all of them', host)


def checked_url(url: object) -> str | None:
    if url is None:
        return None
    text = url.strip() if isinstance(url, str) else ""
    try:
        parts = urlsplit(text)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or {*"?# "} & {*text}:
        checks.refuse("url", 'the address of a proxy, such as "https://example.org/cards/"', url)
    return text.removesuffix("/") + "/"


def listen(host: IP, port: int) -> socket.socket:
    family = socket.AF_INET6 if host.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(host), port), family=family, backlog=512)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise PresidentError(f"The room cannot listen on {host}, port {port}: {cause}.") from error


def _own_address(unspecified: IP) -> IP:
    """The address at which a phone nearby most likely finds this computer."""
    stats, found = psutil.net_if_stats(), []
    family = socket.AF_INET6 if unspecified.version == 6 else socket.AF_INET
    for name, entries in psutil.net_if_addrs().items():
        for ip in (ip_address(entry.address) for entry in entries if entry.family == family):
            if name in stats and stats[name].isup and not (ip.is_loopback or ip.is_link_local):
                # Windows calls a virtual adapter "Ethernet 2", but it is its own network's router.
                is_router = ip.packed[-1] == 1
                found.append((name.lower().startswith(_VIRTUAL), is_router, not ip.is_private, ip))
    if not found:
        raise PresidentError("This computer is on no network, so no other device could reach it.")
    return min(found, key=lambda entry: entry[:-1])[-1]


@lru_cache(maxsize=16)
def _code(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link, error="m").matrix]
