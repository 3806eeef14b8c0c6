"""The address at which the room's phones can reach this machine."""

from collections.abc import Callable
from ipaddress import ip_address

from companion.machine.network import addresses

EVERYWHERE = "0.0.0.0"
DEFAULT_PORT = 1824
RoomUrl = str | Callable[[], str]
"""The address, or what gives it afresh: a laptop may join the room's Wi-Fi after its game has been opened."""


def as_it_is_now(room_url: RoomUrl) -> str:
    return room_url if isinstance(room_url, str) else room_url()


def base_url(host: str, port: int) -> str:
    name = _room_address() if host in (EVERYWHERE, "::") else host
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def seat_url(base: str, token: str) -> str:
    """The token is the fragment, which a browser sends to no server and so to no log."""
    return f"{base}/#{token}"


def is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost"


def _room_address() -> str:
    return next((str(address.ip) for address in addresses()), "127.0.0.1")
